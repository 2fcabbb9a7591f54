//! Interface strings. Only the language in use is fetched, and `build.rs` checks them all.

use std::cell::RefCell;

use gloo::utils::{document_element, window};
use js_sys::{Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use yew::AttrValue;

use crate::engine::refresh::refresh;
use crate::engine::{assets, dom, options};

include!(concat!(env!("OUT_DIR"), "/strings.rs"));

thread_local! {
    static LOADED: RefCell<(&'static str, Vec<AttrValue>)> = const { RefCell::new(("", Vec::new())) };
}

/// A string in the player's language.
pub fn t(text: T) -> AttrValue {
    LOADED.with_borrow(|(_, strings)| strings[text as usize].clone())
}

/// A string with `{0}`, `{1}` and so on replaced by `values`.
pub fn fill(text: T, values: &[&str]) -> AttrValue {
    let template = t(text);
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        filled += values[usize::from(part.as_bytes()[0] - b'0')];
        filled += &part[2..];
    }
    filled.into()
}

/// The language to use. `static/boot.js` makes the same choice, to fetch it early.
fn wanted() -> &'static str {
    let browser = || window().navigator().language().unwrap_or_default();
    let setting = options::LANGUAGE.text();
    let tag = if setting == "auto" { browser() } else { setting };
    if tag.starts_with("zh") { "zh" } else { "en" }
}

/// Switches to the language that the settings ask for, if it is not in use already.
pub async fn load() -> Result<(), JsValue> {
    let language = wanted();
    if LOADED.with_borrow(|(loaded, _)| *loaded == language) {
        return Ok(());
    }
    let file: Object = assets::json(&format!("lang/{language}.json")).await?.unchecked_into();
    if wanted() == language {
        let text = |key| Reflect::get(&file, &key).ok()?.as_string().map(AttrValue::from);
        LOADED.set((language, Object::keys(&file).sort().iter().filter_map(text).collect()));
        let tag = if language == "zh" { "zh-CN" } else { "en" };
        dom::set_attribute(&document_element(), "lang", tag);
        refresh();
    }
    Ok(())
}
