//! The lists that were pasted on this device, or came in a link. Each is a document of its own in the browser's storage.

use api::my_words::{Device, marks};
use js_sys::Date;
use platform::json;
use platform::storage::{self, Slot};
use serde::{Deserialize, Serialize};
use shared::api::List;
use shared::message::{Code, Message};
use shared::text::key;
use shared::words::PortableList;
use wasm_bindgen::JsValue;

pub const PREFIX: &str = "list.";
/// A browser stores about 5 MB for a site, saves and progress included.
pub const MOST_WORDS: usize = 1000;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// As [`PortableList::text`] has it.
    text: String,
    created_at: i64,
}

fn document_name(list: &str) -> String {
    format!("{PREFIX}{}", key(list))
}

fn slot(list: &str) -> Slot {
    Slot::new(&document_name(list), 1)
}

fn read(slot: &Slot) -> Option<Stored> {
    json::to_rust(slot.read()?)
}

pub fn summary(name: &str, words: u32, created_at: i64) -> List {
    List { name: name.into(), owner: None, owner_nickname: None, pending: false, words, created_at }
}

/// The newest first.
pub fn all() -> Vec<List> {
    let stored = storage::names(PREFIX).into_iter().filter_map(|name| read(&Slot::new(&name, 1)));
    let summarise = |Stored { text, created_at }| {
        Some(summary(text.lines().next()?, text.lines().count() as u32 - 1, created_at))
    };
    let mut lists = Vec::from_iter(stored.filter_map(summarise));
    lists.sort_by_key(|it| -it.created_at);
    lists
}

pub fn find(name: &str) -> Option<PortableList> {
    in_document(&document_name(name), slot(name).read()?)
}

/// The list in a stored document, if it is a sound one that belongs under that name.
pub fn in_document(name: &str, data: JsValue) -> Option<PortableList> {
    let list = PortableList::from_text(&json::to_rust::<Stored>(data)?.text).ok()?;
    (document_name(list.name.as_str()) == name && (1..=MOST_WORDS).contains(&list.entries.len()))
        .then_some(list)
}

/// A list's document, and the name that it is stored under.
pub fn document(list: &PortableList) -> (String, JsValue) {
    (
        document_name(list.name.as_str()),
        json::from_rust(&Stored { text: list.text(), created_at: Date::now() as i64 }),
    )
}

pub fn keep(list: &PortableList) -> Result<(), Message> {
    let slot = slot(list.name.as_str());
    slot.write(&document(list).1);
    // What is only in memory would be gone on the next page.
    if storage::has_unsaved() {
        slot.remove();
        return Err(Code::DeviceFull.into());
    }
    storage::ask_to_persist();
    Ok(())
}

pub fn delete(name: &str) {
    slot(name).remove();
    marks::forget(name);
    Device::change(&|device| device.forget_list(name));
}
