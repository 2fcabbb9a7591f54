//! The pieces that these pages share.

use api::{Api, ApiResult};
use platform::appearance;
use platform::i18n::{SchoolStrings, T, t};
use serde::Serialize;
use shared::api::Card;
use ui::form::Form;
use ui::rows::{lines, span};
use ui::{Button, group, on, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

/// A page. `subject` is the class or the assignment that it is about.
pub fn page(heading: T, subject: &str, back: impl AsRef<str>, content: Vec<Html>) -> Html {
    appearance::set_title(heading);
    let title = if subject.is_empty() { t(heading) } else { subject.to_owned().into() };
    html! {
        <main class="page school">
            <header class="bar">{ Button::new("round", "back", T::Back).to(back) }<h1>{ title }</h1>{ ui::language_button() }</header>
            { for content }
        </main>
    }
}

pub fn section(heading: T, content: impl IntoIterator<Item = Html>) -> Html {
    html! { <section class="part"><h2>{ t(heading) }</h2>{ for content }</section> }
}

pub fn card(content: impl IntoIterator<Item = Html>) -> Html {
    group("card padded", content)
}

pub fn rows(rows: impl IntoIterator<Item = Html>) -> Html {
    html! { <ul class="card items">{ for rows }</ul> }
}

/// On a family's server, things are said in a parent's words.
pub fn for_whom(api: &'static Api, teacher: T, parent: T) -> T {
    if api.is_family() { parent } else { teacher }
}

/// A request that changes something.
#[derive(Clone)]
pub struct Change {
    method: &'static str,
    path: String,
    body: JsValue,
}

impl Change {
    pub fn new(method: &'static str, path: String, body: &impl Serialize) -> Self {
        Self { method, path, body: api::body(body) }
    }

    pub fn delete(path: String) -> Self {
        Self { method: "DELETE", path, body: JsValue::NULL }
    }

    pub async fn send(&self, api: &Api) -> ApiResult<JsValue> {
        api.send(self.method, &self.path, self.body.clone()).await.inspect(|_| api.reload())
    }

    /// A button that sends it, and says why if it is refused.
    pub fn by(self, button: Button) -> Form {
        self.by_then(button, |_| ())
    }

    /// Like [`Self::by`]. `then` is given the reply.
    pub fn by_then(self, button: Button, then: impl Fn(JsValue) + 'static) -> Form {
        Form::new(button, Vec::new(), async move |api, _| self.send(api).await.map(&then))
    }

    /// A switch that sends it.
    pub fn by_switch(self, [label, about]: [T; 2], is_on: bool) -> Html {
        let button = Button { is_pressed: Some(is_on), ..Button::new("switch-form", "", label) };
        let flip = async move |api: &Api, _| {
            self.send(api).await?;
            api.check_session().await;
            Ok(())
        };
        group(
            "toggle",
            [
                lines([span("name", t(label)), span("meaning", t(about))]),
                Form::new(button, Vec::new(), flip).html(),
            ],
        )
    }
}

/// A form's input of any type. Like every input of a [`Form`], it keeps its own value.
pub fn input(name: &'static str, kind: &'static str, label: T, initial: &str) -> Html {
    html! {
        <div class="field">
            <label><span>{ t(label) }</span><input {name} type={kind} autocomplete="off" ~defaultValue={JsValue::from(initial)} /></label>
            <div class="fault" />
        </div>
    }
}

pub fn text_area(name: &'static str, label: T, hint: T) -> Html {
    html! { <label class="field"><span>{ t(label) }</span><textarea {name} rows="7" placeholder={t(hint)} spellcheck="false" /></label> }
}

/// A form's drop-down.
pub fn choice(
    name: &'static str,
    label: T,
    chosen: &str,
    options: impl IntoIterator<Item = (String, AttrValue)>,
) -> Html {
    let option = |(value, text): (String, AttrValue)| html! { <option ~defaultSelected={JsValue::from(value == chosen)} {value}>{ text }</option> };
    html! { <label class="select"><span>{ t(label) }</span><select {name}>{ for options.into_iter().map(option) }</select></label> }
}

/// Buttons of which one is pressed.
pub fn options<V: Copy + PartialEq + 'static>(
    all: impl IntoIterator<Item = (V, AttrValue)>,
    chosen: V,
    choose: impl Fn(V) + Clone + 'static,
) -> Html {
    let button = |(value, label)| {
        let choose = choose.clone();
        Button { class: "option", label, is_pressed: Some(value == chosen), ..Button::default() }
            .on(on(move || choose(value)))
    };
    group("options tabs", all.into_iter().map(button))
}

pub fn qr_code(link: &str) -> Html {
    html! { <img class="qr" src={api::qr_url(link)} alt={t(T::QrCode)} width="140" height="140" /> }
}

/// The button that prints a page, with a line about it. Neither is printed.
pub fn print_bar(about: AttrValue) -> Html {
    let print =
        Button::new("primary", "print", T::PrintIt).on(on(|| gloo::utils::window().print()));
    group("toolbar unprinted", [text("blurb", about), print])
}

pub fn meaning(card: &Card) -> String {
    card.meaning().cloned().unwrap_or_default()
}

/// A pupil's name, after their number.
pub fn numbered(number: &str, name: &str) -> String {
    format!("{number} {name}").trim().into()
}
