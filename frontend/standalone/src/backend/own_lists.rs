//! The lists that were pasted on this device, or came in a link. Each is a document of its own in the browser's storage.

use api::my_words::Device;
use js_sys::Date;
use platform::json;
use platform::storage::{self, Slot};
use serde::{Deserialize, Serialize};
use shared::api::List;
use shared::message::{Code, Message};
use shared::text::key;
use shared::words::PortableList;

const PREFIX: &str = "list.";

#[derive(Serialize, Deserialize)]
struct Stored {
    /// As [`PortableList::text`] has it.
    text: String,
    created_at: i64,
}

fn slot(name: &str) -> Slot {
    Slot::new(&format!("{PREFIX}{}", key(name)), 1)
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
    PortableList::from_text(&read(&slot(name))?.text).ok()
}

pub fn keep(list: &PortableList) -> Result<(), Message> {
    let slot = slot(list.name.as_str());
    slot.write(&json::from_rust(&Stored { text: list.text(), created_at: Date::now() as i64 }));
    // What is only in memory would be gone on the next page.
    if storage::has_unsaved() {
        slot.remove();
        return Err(Code::DeviceFull.into());
    }
    storage::ask_to_persist();
    Ok(())
}

pub fn delete(name: &str) -> Result<(), Message> {
    let list = find(name).ok_or_else(|| Code::ListNotFound.with(name))?;
    slot(name).remove();
    Device::change(&|device| device.forget_list(list.name.as_str()));
    Ok(())
}
