//! Forms that go to the server. The browser keeps what is typed, so an input method is never disturbed.

use std::pin::Pin;
use std::rc::Rc;

use wasm_bindgen::JsValue;
use web_sys::{Element, HtmlFormElement};
use yew::prelude::*;

use super::{Button, group, on, text};
use crate::client::{Failure, Outcome};
use crate::engine::{dom, json};
use crate::i18n::{T, t};

/// What was typed.
pub struct Fields(HtmlFormElement);

impl Fields {
    pub fn get(&self, name: &str) -> String {
        let field = json::get(&json::get(&self.0, "elements"), name);
        json::get(&field, "value").as_string().unwrap_or_default()
    }
}

/// A form, described and then turned into markup.
#[derive(Clone, PartialEq, Properties)]
pub struct Form {
    button: Button,
    fields: Vec<Html>,
    action: Callback<Fields, Pin<Box<dyn Future<Output = Outcome<()>>>>>,
    /// Shown once the action has succeeded.
    success: Option<T>,
    /// Whether a first press only brings up the fields, and a second one acts.
    asks_first: bool,
}

impl Form {
    pub fn new(
        button: Button,
        fields: Vec<Html>,
        action: impl AsyncFn(Fields) -> Outcome<()> + 'static,
    ) -> Self {
        let action = Rc::new(action);
        let action = Callback::from(move |fields| {
            let action = action.clone();
            Box::pin(async move { action(fields).await }) as Pin<Box<dyn Future<Output = _>>>
        });
        Self { button, fields, action, success: None, asks_first: false }
    }

    pub fn saying(self, success: T) -> Self {
        Self { success: Some(success), ..self }
    }

    /// For what cannot be undone.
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
    /// With the box of the field at fault, if one is.
    Failed(Failure, Option<Element>),
}

#[component]
fn FormView(form: &Form) -> Html {
    let progress = use_state(|| Progress::Ready);
    let is_folded = form.asks_first && matches!(*progress, Progress::Ready | Progress::Done);
    let onsubmit = {
        let (progress, action) = (progress.clone(), form.action.clone());
        Callback::from(move |event: SubmitEvent| {
            event.prevent_default();
            let element: HtmlFormElement = event.target_unchecked_into();
            if is_folded {
                progress.set(Progress::Asking);
            } else if *progress != Progress::Busy {
                progress.set(Progress::Busy);
                let (progress, work) = (progress.clone(), action.emit(Fields(element.clone())));
                wasm_bindgen_futures::spawn_local(async move {
                    progress.set(settle(&element, work.await))
                });
            }
        })
    };

    let is_open = form.asks_first && !is_folded;
    let node = use_node_ref();
    use_effect_with((is_open, node.clone()), |(is_open, node)| {
        node.cast().filter(|_| *is_open).inspect(dom::bring_into_view);
    });
    let cancel = {
        let progress = progress.clone();
        is_open
            .then(|| Button::new("", "", T::Cancel).on(on(move || progress.set(Progress::Ready))))
    };
    let outcome = match &*progress {
        Progress::Failed(failure, None) => Some(text("failure", failure.text())),
        Progress::Failed(failure, Some(field)) => Some(create_portal(
            html! { <p class="failure" role="alert">{ failure.text() }</p> },
            field.clone(),
        )),
        Progress::Done => form.success.map(|it| text("success", t(it))),
        _ => None,
    };
    let is_busy = (*progress == Progress::Busy).then_some("true");
    html! {
        <form class={if is_open { "form asking" } else { "form" }} ref={node} novalidate=true aria-busy={is_busy} {onsubmit}>
            { group("fields", if is_folded { Vec::new() } else { form.fields.clone() }) }
            <div role="alert">{ outcome }</div>
            { group("actions", [cancel.unwrap_or_default(), form.button.clone().submit()]) }
        </form>
    }
}

fn settle(form: &HtmlFormElement, outcome: Outcome<()>) -> Progress {
    let Err(failure) = outcome else {
        if dom::try_find(form, "[autocomplete$=password]").is_some() {
            form.reset();
        }
        return Progress::Done;
    };
    // A code starts with the name of the field at fault, as in `username_taken`.
    let name = match failure.code() {
        "wrong_credentials" => "password",
        "wrong_password" => "current",
        _ if failure == Failure::Local(T::PasswordsDiffer) => "again",
        code => code.split('_').next().unwrap_or_default(),
    };
    let input = dom::try_find(form, &format!("[name={name}]"));
    let field = input.as_ref().and_then(|it| it.closest(".field").ok()?);
    input.inspect(|input| _ = input.focus());
    field.as_ref().or(form.last_element_child().as_ref()).inspect(|it| dom::bring_into_view(it));
    Progress::Failed(failure, field.and_then(|it| it.query_selector(".fault").ok()?))
}

/// A line of text to type. `kind` is its `autocomplete`, which also tells a password from a name.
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
            if input_type == "password" { { Button::new("round peek", "eye", T::ShowPassword).on(Callback::from(peek)) } }
            <div class="fault" />
            { hint.map(|hint| text("hint", t(hint))) }
        </div>
    }
}

fn peek(event: MouseEvent) {
    let Some(input) = dom::closest(&event, ".field").map(|it| dom::find(&it, "input")) else {
        return;
    };
    let is_hidden = json::get(&input, "type") == "password";
    dom::set_attribute(&input, "type", if is_hidden { "text" } else { "password" });
}

/// One of a few choices, each a value, an icon, a title and a line about it. The first is the default.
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
