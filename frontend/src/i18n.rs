//! Interface strings. Only the language in use is fetched, and `build.rs` checks them all.

use std::cell::{Cell, RefCell};

use gloo::utils::{document_element, window};
use js_sys::{Array, Object, Reflect};
use shared::message;
use wasm_bindgen::{JsCast, JsValue};
use yew::AttrValue;

use crate::engine::refresh::refresh;
use crate::engine::{assets, dom, json, options};

/// An interface string, as its place among the sorted keys of the language files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct T(pub u16);

include!(concat!(env!("OUT_DIR"), "/strings.rs"));

#[derive(Default)]
struct Language {
    name: &'static str,
    /// For each folder, its file and that file's keys in order. The first file's keys in lower case,
    /// which come last, are the codes of the server's messages.
    files: Vec<(JsValue, Array)>,
    /// Those that have been used. Copying them all into the wasm would hold up the first screen.
    strings: Vec<Option<AttrValue>>,
}

thread_local! {
    static FOLDERS: Cell<&'static [&'static str]> = const { Cell::new(&[]) };
    static LOADED: RefCell<Language> = RefCell::default();
}

/// A string in the player's language.
pub fn t(T(place): T) -> AttrValue {
    LOADED.with_borrow_mut(|Language { files, strings, .. }| {
        let (folder, index) = place.checked_sub(COMMON).map_or((0, place), |index| (1, index));
        let ((file, keys), place) = (&files[folder], usize::from(place));
        strings.resize(strings.len().max(place + 1), None);
        let read = || Reflect::get(file, &keys.get(index.into())).ok()?.as_string();
        strings[place].get_or_insert_with(|| read().unwrap_or_default().into()).clone()
    })
}

/// A string with `{0}`, `{1}` and so on replaced by `values`.
pub fn fill(text: T, values: &[&str]) -> AttrValue {
    message::fill(&t(text), values).into()
}

/// One of the server's messages in the player's language.
pub fn translate(code: &str, args: &[String], english: &str) -> AttrValue {
    let template = LOADED.with_borrow(|language| json::get(&language.files[0].0, code).as_string());
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    template.map_or_else(|| english.into(), |it| message::fill(&it, &args)).into()
}

/// The language to use. `static/boot.js` makes the same choice, to fetch it early.
fn wanted() -> &'static str {
    let browser = || window().navigator().language().unwrap_or_default();
    let setting = options::LANGUAGE.text();
    let tag = if setting == "auto" { browser() } else { setting };
    if tag.starts_with("zh") { "zh" } else { "en" }
}

/// Says which folders of `static/assets` have the strings, in the order that `build.rs` counts them.
pub fn use_folders(folders: &'static [&'static str]) {
    FOLDERS.set(folders);
}

/// Switches to the language that the settings ask for, if it is not in use already.
pub async fn load() -> Result<(), JsValue> {
    let mut language = Language { name: wanted(), ..Language::default() };
    if LOADED.with_borrow(|loaded| loaded.name == language.name) {
        return Ok(());
    }
    for folder in FOLDERS.get() {
        let file = assets::json(&format!("{folder}/{}.json", language.name)).await?;
        let keys = Object::keys::<JsValue>(file.unchecked_ref()).sort();
        language.files.push((file, keys.unchecked_into()));
    }
    if wanted() == language.name {
        let tag = if language.name == "zh" { "zh-CN" } else { "en" };
        dom::set_attribute(&document_element(), "lang", tag);
        LOADED.set(language);
        refresh();
    }
    Ok(())
}
