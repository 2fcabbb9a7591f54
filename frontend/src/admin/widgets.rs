//! The controls that only these pages use.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::i18n::{T, t};
use crate::ui::search::on_value;
use crate::ui::{self, Click, group, text};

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

/// Options whose texts are interface strings.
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
