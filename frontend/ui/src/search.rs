//! Controls that take effect as they change, with no submit button.

use gloo::timers::callback::Timeout;
use platform::i18n::{T, t};
use platform::json;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::{group, icon};

/// How long typing must pause before the server is asked.
pub const PAUSE_MS: u32 = 250;

/// A handler for `input` or `change` events that receives the control's value.
pub fn on_value<E: AsRef<Event> + 'static>(handle: impl Fn(String) + 'static) -> Callback<E> {
    Callback::from(move |event: E| {
        let control = JsValue::from(event.as_ref().target());
        handle(json::get(&control, "value").as_string().unwrap_or_default());
    })
}

/// A search box, and its text as of the last pause in typing.
#[hook]
pub fn use_search(label: T) -> (Html, String) {
    let (query, timer) = (use_state(String::new), use_mut_ref(|| None));
    let setter = query.setter();
    let oninput = on_value(move |text| {
        let setter = setter.clone();
        timer.replace(Some(Timeout::new(PAUSE_MS, move || setter.set(text))));
    });
    let input = html! {
        <input type="search" aria-label={t(label)} placeholder={t(label)} {oninput} autocapitalize="none" autocorrect="off" />
    };
    (group("search", [icon("search"), input]), query.trim().into())
}

/// A drop-down of values, each with its text.
pub fn select(
    label: T,
    chosen: &str,
    options: Vec<(String, AttrValue)>,
    choose: impl Fn(String) + 'static,
) -> Html {
    let option = |(value, text): (String, AttrValue)| {
        let is_chosen = JsValue::from(value == chosen);
        html! { <option key={format!("{value} {}", value == chosen)} {value} ~defaultSelected={is_chosen}>{ text }</option> }
    };
    html! {
        <label class="select">
            <span>{ t(label) }</span>
            <select onchange={on_value(choose)}>{ for options.into_iter().map(option) }</select>
        </label>
    }
}
