//! All that this browser keeps, as one file: `{"recess": "progress", "version": 1, "saved": "2027-01-31", "documents": {…}}`.
//!
//! Each document is one of browser storage 1, under its name.

use js_sys::{Date, JSON, Object};
use platform::i18n::{ShareStrings, T};
use platform::json;
use platform::storage::{self, Slot};
use shared::words::{ListName, PortableList};
use wasm_bindgen::prelude::*;

use crate::own_lists;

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
    held().iter().for_each(|(name, data)| json::set(&documents, name, data));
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
        let is_sound = |(name, data): &(String, JsValue)| {
            data.is_object()
                && (!name.starts_with(own_lists::PREFIX)
                    || own_lists::in_document(name, data.clone()).is_some())
        };
        if documents.iter().all(is_sound) {
            Ok(Self { saved, documents })
        } else {
            Err(T::NotAProgressFile)
        }
    }

    /// Puts its documents in place of all the device's, or else changes nothing. No list is lost.
    pub fn load(&self) -> Result<(), T> {
        let before = held();
        let lists = before.iter().filter_map(|(name, data)| {
            self.keeping(own_lists::in_document(name, data.clone())?, data)
        });
        replace_all(&Vec::from_iter(self.documents.iter().cloned().chain(lists)));
        if storage::has_unsaved() {
            replace_all(&before);
            return Err(T::NoRoomForProgress);
        }
        Ok(())
    }

    /// The document that keeps one of the device's lists, unless the file has it. If the file has another list of its
    /// name, it gets a number.
    fn keeping(&self, mut list: PortableList, data: &JsValue) -> Option<(String, JsValue)> {
        let in_file = |name: &str| {
            self.documents
                .iter()
                .find(|it| it.0 == name)
                .and_then(|it| own_lists::in_document(name, it.1.clone()))
        };
        let (stem, name) = (list.name.clone(), own_lists::document(&list).0);
        match in_file(&name) {
            None => Some((name, data.clone())),
            Some(other) if other.has_words_of(&list) => None,
            Some(_) => (2..).find_map(|number| {
                list.name = ListName::numbered(stem.as_str(), number);
                let is_taken = own_lists::find(list.name.as_str()).is_some();
                Some(own_lists::document(&list)).filter(|it| !is_taken && in_file(&it.0).is_none())
            }),
        }
    }
}

/// Each document that travels, under its name.
fn held() -> Vec<(String, JsValue)> {
    let names = storage::names("").into_iter().filter(|it| travels(it));
    names.filter_map(|name| Slot::new(&name, 1).read().map(|data| (name, data))).collect()
}

fn replace_all(documents: &[(String, JsValue)]) {
    held().iter().for_each(|(name, _)| Slot::new(name, 1).remove());
    documents.iter().for_each(|(name, data)| Slot::new(name, 1).write(data));
}
