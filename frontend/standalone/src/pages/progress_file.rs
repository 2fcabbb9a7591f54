//! All that this browser keeps, as one file: `{"recess": "progress", "version": 1, "saved": "2027-01-31", "documents": {…}}`.
//!
//! Each document is one of browser storage 1, under its name.

use js_sys::{Date, JSON, Object};
use platform::i18n::{ShareStrings, T};
use platform::json;
use platform::storage::{self, Slot};
use wasm_bindgen::prelude::*;

const KIND: &str = "progress";
const VERSION: u32 = 1;
/// Twice what a browser stores for a site.
pub const MOST_BYTES: f64 = 10e6;
/// What belongs to a server's accounts, or to a moment, neither leaves a device nor comes onto one.
const STAYING: [&str; 6] = ["seeds", "outbox", "rounds", "words.round", "challenge.", "decks"];

fn travels(name: &str) -> bool {
    !STAYING.iter().any(|it| name.starts_with(it))
}

pub fn today() -> String {
    let now = Date::new_0();
    format!("{}-{:02}-{:02}", now.get_full_year(), now.get_month() + 1, now.get_date())
}

pub fn write() -> String {
    let documents = json::object(&[]);
    for name in storage::names("").into_iter().filter(|it| travels(it)) {
        json::set(&documents, &name, &Slot::new(&name, 1).read().unwrap_or_default());
    }
    json::text(&json::object(&[
        ("recess", KIND.into()),
        ("version", VERSION.into()),
        ("saved", today().into()),
        ("documents", documents),
    ]))
}

#[derive(Clone, PartialEq)]
pub struct ProgressFile {
    /// The day on which it was made.
    pub saved: String,
    documents: Vec<(String, JsValue)>,
}

impl ProgressFile {
    pub fn read(text: &str) -> Result<Self, T> {
        let file = JSON::parse(text).unwrap_or_default();
        let (version, all) = (json::get(&file, "version").as_f64(), json::get(&file, "documents"));
        if json::get(&file, "recess") == KIND && version.is_some_and(|it| it > VERSION.into()) {
            return Err(T::ProgressTooNew);
        } else if json::get(&file, "recess") != KIND || version.is_none() || !all.is_object() {
            return Err(T::NotAProgressFile);
        }
        let names = Object::keys::<JsValue>(all.unchecked_ref())
            .into_iter()
            .filter_map(|it| it.as_string());
        let documents = Vec::from_iter(
            names.filter(|it| travels(it)).map(|name| (name.clone(), json::get(&all, &name))),
        );
        let saved = json::get(&file, "saved")
            .as_string()
            .unwrap_or_default()
            .chars()
            .take(today().len())
            .collect();
        if documents.iter().all(|it| it.1.is_object()) {
            Ok(Self { saved, documents })
        } else {
            Err(T::NotAProgressFile)
        }
    }

    /// Puts each of its documents in place of the device's own, or else none of them. The device's others stay.
    pub fn load(&self) -> Result<(), T> {
        let before = Vec::from_iter(
            self.documents.iter().map(|(name, _)| (Slot::new(name, 1), Slot::new(name, 1).read())),
        );
        self.documents.iter().for_each(|(name, data)| Slot::new(name, 1).write(data));
        if storage::has_unsaved() {
            before.iter().for_each(|(slot, _)| slot.remove());
            before.iter().for_each(|(slot, data)| _ = data.as_ref().inspect(|it| slot.write(it)));
            return Err(T::NoRoomForProgress);
        }
        // A game that has ended here since the file was made would refuse to go on.
        storage::names("")
            .iter()
            .filter(|it| it.ends_with(".ended"))
            .for_each(|it| Slot::new(it, 1).remove());
        Ok(())
    }
}
