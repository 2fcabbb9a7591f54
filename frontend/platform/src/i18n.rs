//! Interface strings. Only the language in use is fetched, and `build.rs` checks them all.

use std::cell::RefCell;

use gloo::utils::{document_element, window};
use js_sys::{Array, Object, Promise, Reflect};
use shared::message;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::AttrValue;

use crate::refresh::refresh;
use crate::strings::{FOLDER_SIZE, FOLDERS};
use crate::{assets, dom, json, settings};

pub use crate::strings::{
    AdminStrings, BlocksStrings, GardenStrings, HomeStrings, LinkStrings, QuizStrings, RoomStrings,
    SchoolStrings, ShareStrings, T, WordStrings,
};

/// Which of [`FOLDERS`] translates the server's messages.
const MESSAGES: usize = FOLDERS.len() - 1;

#[derive(Default)]
struct Language {
    folders: Vec<&'static str>,
    name: &'static str,
    /// The parsed file of each of [`FOLDERS`] that is among `folders`, with its keys sorted.
    files: [(JsValue, Array); FOLDERS.len()],
    /// A cache of the strings used so far. Copying them all into wasm would delay the first screen.
    strings: Vec<Option<AttrValue>>,
}

thread_local! {
    static LOADED: RefCell<Language> = RefCell::default();
    /// The folders of `static/assets` whose strings this page shows.
    static WANTED: RefCell<Vec<&'static str>> = RefCell::default();
}

/// A string in the player's language.
pub fn t(T(id): T) -> AttrValue {
    LOADED.with_borrow_mut(|Language { files, strings, .. }| {
        let id = usize::from(id);
        let (file, keys) = &files[id / FOLDER_SIZE];
        strings.resize(strings.len().max(id + 1), None);
        let read = || Reflect::get(file, &keys.get((id % FOLDER_SIZE) as u32)).ok()?.as_string();
        let missing = || {
            web_sys::console::error_2(
                &"strings not loaded:".into(),
                &FOLDERS[id / FOLDER_SIZE].into(),
            );
            String::new()
        };
        strings[id].get_or_insert_with(|| read().unwrap_or_else(missing).into()).clone()
    })
}

/// A string with `{0}`, `{1}` and so on replaced by `values`.
pub fn fill(text: T, values: &[&str]) -> AttrValue {
    message::fill(&t(text), values).into()
}

/// One of the server's messages in the player's language.
pub fn translate(code: &str, args: &[String], english: &str) -> AttrValue {
    let template =
        LOADED.with_borrow(|language| json::get(&language.files[MESSAGES].0, code).as_string());
    let args: Vec<_> = args.iter().map(String::as_str).collect();
    template.map_or_else(|| english.into(), |it| message::fill(&it, &args)).into()
}

/// The language in use: `en` or `zh`.
pub fn language() -> &'static str {
    LOADED.with_borrow(|loaded| loaded.name)
}

/// The language to use. `static/boot.js` makes the same choice, to fetch it early.
fn preferred_language() -> &'static str {
    let browser = || window().navigator().language().unwrap_or_default();
    let setting = settings::LANGUAGE.text();
    let tag = if setting == "auto" { browser() } else { setting };
    if tag.starts_with("zh") { "zh" } else { "en" }
}

/// Loads the strings of these folders, in the language that the settings ask for.
pub async fn load(folders: &[&'static str]) -> Result<(), JsValue> {
    WANTED.set(folders.into());
    load_wanted().await
}

async fn load_wanted() -> Result<(), JsValue> {
    let folders = WANTED.with_borrow(Vec::clone);
    let mut language = Language { name: preferred_language(), ..Language::default() };
    if LOADED.with_borrow(|loaded| loaded.name == language.name && loaded.folders == folders) {
        return Ok(());
    }
    for (folder, loaded) in
        FOLDERS.iter().zip(&mut language.files).filter(|it| folders.contains(it.0))
    {
        let file = assets::json(&format!("{folder}/{}.json", language.name)).await?;
        let keys = Object::keys::<JsValue>(file.unchecked_ref()).sort();
        *loaded = (file, keys.unchecked_into());
    }
    // If either has changed meanwhile, a later call is fetching what is wanted now.
    if preferred_language() == language.name && WANTED.with_borrow(|it| *it == folders) {
        let tag = if language.name == "zh" { "zh-CN" } else { "en" };
        dom::set_attribute(&document_element(), "lang", tag);
        LOADED.set(Language { folders, ..language });
        refresh();
    }
    Ok(())
}

/// A game's page starts without the server's messages, and fetches them when it first has one to show.
/// It waits only briefly, and shows that one in English if they are late.
pub async fn fetch_messages() {
    const LONGEST_WAIT_MS: i32 = 2000;
    WANTED.with_borrow_mut(|folders| {
        if !folders.contains(&FOLDERS[MESSAGES]) {
            folders.push(FOLDERS[MESSAGES]);
        }
    });
    let arrival = Promise::new(&mut |go_on, _| {
        _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&go_on, LONGEST_WAIT_MS);
        spawn_local(async move {
            follow_settings().await;
            _ = go_on.call0(&JsValue::NULL);
        });
    });
    _ = JsFuture::from(arrival).await;
}

/// Switches language if the settings now ask for another. If it cannot be fetched, the present one stays.
pub(crate) async fn follow_settings() {
    let _ = load_wanted().await;
}
