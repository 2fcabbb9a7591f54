//! Forms that are sent to the server. The inputs keep their own values and Yew never sets them,
//! since that would interrupt an input method (IME).

use std::pin::Pin;
use std::rc::Rc;

use api::{Api, ApiResult, Failure, use_api};
use platform::i18n::{T, fill, t};
use platform::{dom, json};
use wasm_bindgen::JsValue;
use web_sys::{Element, HtmlFormElement};
use yew::prelude::*;

use crate::{Button, group, on, text};

const PRESSED: &str = "wasPressed";

/// The values in a submitted form.
pub struct Fields(HtmlFormElement);

impl Fields {
    pub fn get(&self, name: &str) -> String {
        self.property(name, "value").as_string().unwrap_or_default()
    }

    pub fn is_ticked(&self, name: &str) -> bool {
        self.property(name, "checked").is_truthy()
    }

    /// Whether the user has changed a [`tick`], instead of leaving it at its default.
    pub fn was_pressed(&self, name: &str) -> bool {
        self.property(name, PRESSED).is_truthy()
    }

    fn property(&self, name: &str, property: &str) -> JsValue {
        json::get(&json::get(&json::get(&self.0, "elements"), name), property)
    }
}

/// A form's action while it runs.
type Submission = Pin<Box<dyn Future<Output = ApiResult<()>>>>;

/// The description of a form. [`Self::html`] turns it into markup.
#[derive(Clone, PartialEq, Properties)]
pub struct Form {
    button: Button,
    fields: Vec<Html>,
    action: Callback<(&'static Api, Fields), Submission>,
    /// Shown once the action has succeeded.
    success: Option<T>,
    /// Whether the first press only shows the fields, and a second press runs the action.
    asks_first: bool,
}

impl Form {
    pub fn new(
        button: Button,
        fields: Vec<Html>,
        action: impl AsyncFn(&'static Api, Fields) -> ApiResult<()> + 'static,
    ) -> Self {
        let action = Rc::new(action);
        let action = Callback::from(move |(api, fields)| {
            let action = action.clone();
            Box::pin(async move { action(api, fields).await }) as Submission
        });
        Self { button, fields, action, success: None, asks_first: false }
    }

    pub fn saying(self, success: T) -> Self {
        Self { success: Some(success), ..self }
    }

    /// Asks `question` before running the action. Use it for what cannot be undone.
    pub fn asking(mut self, question: AttrValue) -> Self {
        self.fields.insert(0, text("question", question));
        Self { asks_first: true, ..self }
    }

    pub fn html(self) -> Html {
        html! { <FormView ..self /> }
    }
}

#[derive(PartialEq)]
enum Progress {
    Ready,
    Asking,
    Busy,
    Done,
    /// If one field caused the failure, this has the element in which to show the message.
    Failed(Failure, Option<Element>),
}

#[component]
fn FormView(form: &Form) -> Html {
    let (api, progress) = (use_api(), use_state(|| Progress::Ready));
    let is_collapsed = form.asks_first && matches!(*progress, Progress::Ready | Progress::Done);
    let onsubmit = {
        let (progress, action) = (progress.clone(), form.action.clone());
        Callback::from(move |event: SubmitEvent| {
            event.prevent_default();
            let element: HtmlFormElement = event.target_unchecked_into();
            if is_collapsed {
                progress.set(Progress::Asking);
            } else if *progress != Progress::Busy {
                progress.set(Progress::Busy);
                let (progress, work) =
                    (progress.clone(), action.emit((api, Fields(element.clone()))));
                wasm_bindgen_futures::spawn_local(async move {
                    progress.set(finish_submission(&element, work.await))
                });
            }
        })
    };

    let is_open = form.asks_first && !is_collapsed;
    let node = use_node_ref();
    use_effect_with((is_open, node.clone()), |(is_open, node)| {
        node.cast().filter(|_| *is_open).inspect(dom::bring_into_view);
    });
    // Another form may take this one's place, and must not inherit its open question.
    let unanswered = progress.clone();
    use_effect_with(form.button.label.clone(), move |_| {
        (*unanswered == Progress::Asking).then(|| unanswered.set(Progress::Ready));
    });
    let cancel = {
        let progress = progress.clone();
        is_open
            .then(|| Button::new("", "", T::Cancel).on(on(move || progress.set(Progress::Ready))))
    };
    let outcome = match &*progress {
        Progress::Failed(failure, None) => Some(text("failure", failure.text())),
        Progress::Failed(failure, Some(field)) => Some(create_portal(
            refusal(failure.text(), failure.code(), failure.args()),
            field.clone(),
        )),
        Progress::Done => form.success.map(|it| text("success", t(it))),
        _ => None,
    };
    let is_busy = (*progress == Progress::Busy).then_some("true");
    html! {
        <form class={if is_open { "form asking" } else { "form" }} ref={node} novalidate=true aria-busy={is_busy} {onsubmit}>
            { group("fields", if is_collapsed { Vec::new() } else { form.fields.clone() }) }
            <div role="alert">{ outcome }</div>
            { group("actions", [cancel.unwrap_or_default(), form.button.clone().submit()]) }
        </form>
    }
}

/// Why a field was refused. For a name, it adds a button that fills in the server's suggestion.
pub fn refusal(reason: AttrValue, code: &str, args: &[String]) -> Html {
    let offer = args.first().filter(|_| code.ends_with("name_refused")).map(|offer| {
        let (selector, name) = (format!("[name={}]", field_of_error(code)), offer.clone());
        let fill_in = Callback::from(move |event: MouseEvent| {
            let input =
                dom::closest(&event, "form").and_then(|form| dom::try_find(&form, &selector));
            input.inspect(|input| json::set(input, "value", &name.as_str().into()));
        });
        Button { label: fill(T::UseName, &[offer]), class: "offer", ..Button::default() }
            .on(fill_in)
    });
    html! { <><p class="failure" role="alert">{ reason }</p>{ offer }</> }
}

/// The field that an error code is about. Most codes start with its name, as in `username_taken`.
fn field_of_error(code: &str) -> &str {
    match code {
        "wrong_credentials" => "password",
        "wrong_password" => "current",
        code => code.split('_').next().unwrap_or_default(),
    }
}

/// Clears any passwords after a success. After a failure, moves to the field that caused it.
fn finish_submission(form: &HtmlFormElement, outcome: ApiResult<()>) -> Progress {
    let Err(failure) = outcome else {
        if dom::try_find(form, "[autocomplete$=password]").is_some() {
            form.reset();
        }
        return Progress::Done;
    };
    let is_mismatch = failure == Failure::Local(T::PasswordsDiffer);
    let name = if is_mismatch { "again" } else { field_of_error(failure.code()) };
    let input = dom::try_find(form, &format!("[name={name}]"));
    let field = input.as_ref().and_then(|it| it.closest(".field").ok()?);
    input.inspect(|input| _ = input.focus());
    field.as_ref().or(form.last_element_child().as_ref()).inspect(|it| dom::bring_into_view(it));
    Progress::Failed(failure, field.and_then(|it| it.query_selector(".fault").ok()?))
}

/// A text input. `kind` is its `autocomplete`, which also tells a password from a name.
pub fn field(
    name: &'static str,
    kind: &'static str,
    label: T,
    initial: &str,
    hint: Option<T>,
) -> Html {
    let input_type = if kind.ends_with("password") { "password" } else { "text" };
    let inputmode = (kind == "one-time-code").then_some("numeric");
    html! {
        <div class="field">
            <label>
                <span>{ t(label) }</span>
                <input {name} type={input_type} autocomplete={kind} {inputmode} ~defaultValue={JsValue::from(initial)}
                    autocapitalize="none" autocorrect="off" spellcheck="false" />
            </label>
            if input_type == "password" { { Button::new("round peek", "eye", T::ShowPassword).on(Callback::from(toggle_password_visibility)) } }
            <div class="fault" />
            { hint.map(|hint| text("hint", t(hint))) }
        </div>
    }
}

fn toggle_password_visibility(event: MouseEvent) {
    let Some(input) = dom::closest(&event, ".field").map(|it| dom::find(&it, "input")) else {
        return;
    };
    let is_hidden = json::get(&input, "type") == "password";
    dom::set_attribute(&input, "type", if is_hidden { "text" } else { "password" });
}

/// Radio buttons, each given as a value, an icon, a title and a description. The first is the default.
pub fn picks(name: &'static str, label: T, choices: &[(&'static str, &'static str, T, T)]) -> Html {
    let pick = |(index, &(value, icon, title, blurb)): (
        usize,
        &(&'static str, &'static str, T, T),
    )| {
        html! {
            <label class="pick">
                <input class="unseen" type="radio" {name} {value} ~defaultChecked={JsValue::from(index == 0)} />
                <span>{ super::icon(icon) }<b>{ t(title) }</b><small>{ t(blurb) }</small></span>
            </label>
        }
    };
    html! { <div class="picks" role="radiogroup" aria-label={t(label)}>{ for choices.iter().enumerate().map(pick) }</div> }
}

/// A checkbox with a description.
pub fn tick(name: &'static str, label: T, about: AttrValue, is_ticked: bool) -> Html {
    let onchange = |event: Event| json::set(&event.target().into(), PRESSED, &true.into());
    html! {
        <label class="tick">
            <input type="checkbox" {name} aria-label={t(label)} ~defaultChecked={JsValue::from(is_ticked)} {onchange} />
            <b>{ t(label) }</b>
            <small>{ about }</small>
        </label>
    }
}
