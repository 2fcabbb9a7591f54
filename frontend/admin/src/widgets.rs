//! The controls that only these pages use.

use platform::i18n::{T, t};
use ui::{Click, group, text};
use yew::prelude::*;

/// A drop-down's options, with their labels translated.
pub fn options(all: &[(&str, T)]) -> Vec<(String, AttrValue)> {
    all.iter().map(|&(value, label)| (value.into(), t(label))).collect()
}

/// A switch, with a line about what it does.
pub fn toggle(label: T, about: AttrValue, is_on: bool, onclick: Click) -> Html {
    group(
        "toggle",
        [
            group("names", [text("name", t(label)), text("blurb", about)]),
            ui::switch(label, is_on, onclick),
        ],
    )
}

/// Formats milliseconds since 1970 as a date and time, in the page's language.
pub fn date_time(time: i64) -> String {
    let language = gloo::utils::document_element().get_attribute("lang").unwrap_or_default();
    js_sys::Date::new(&(time as f64).into())
        .to_locale_string(&language, &wasm_bindgen::JsValue::UNDEFINED)
        .into()
}
