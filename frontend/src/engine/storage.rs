//! Versioned documents in `localStorage`, each stored as `{"version": n, "data": …}`.
//!
//! Writing never fails. What the browser refuses, and what would replace a document of an unknown
//! version, is kept in memory for the rest of the visit.

use js_sys::{JSON, Map, Object};
use wasm_bindgen::prelude::*;
use web_sys::Storage;

use super::json;

thread_local! {
    static UNSAVED: Map = Map::new();
}

/// What a [`Slot`] holds.
pub enum Found {
    Nothing,
    /// A document of the right version, whose content the caller has yet to validate.
    Data(JsValue),
    Damaged,
    /// A document from another release, which must stay as it is.
    Unknown,
}

/// The place of one document.
pub struct Slot {
    key: String,
    version: u32,
    is_known: Box<dyn Fn(&JsValue) -> bool>,
}

impl Slot {
    pub fn new(name: &str, version: u32) -> Self {
        Self { key: format!("recess.{name}"), version, is_known: Box::new(|_| true) }
    }

    /// That of an account, by its id, or else of a guest.
    pub fn owned(name: String, owner: Option<&str>) -> Self {
        Self::new(&owner.map(|id| format!("{name}.{id}")).unwrap_or(name), 1)
    }

    /// Also treats as unknown any data that fails `is_known`.
    pub fn knowing(self, is_known: impl Fn(&JsValue) -> bool + 'static) -> Self {
        Self { is_known: Box::new(is_known), ..self }
    }

    pub fn find(&self) -> Found {
        match UNSAVED.with(|unsaved| unsaved.get(&self.key.as_str().into())) {
            data if data.is_undefined() => self.find_stored(),
            data if data.is_null() => Found::Nothing,
            data => Found::Data(data),
        }
    }

    /// The data, if there is any that this release can read.
    pub fn read(&self) -> Option<JsValue> {
        if let Found::Data(data) = self.find() { Some(data) } else { None }
    }

    pub fn write(&self, data: &JsValue) {
        let document = json::object(&[("version", self.version.into()), ("data", data.clone())]);
        let text = json::text(&document);
        self.change(data, &|storage| storage.set_item(&self.key, &text));
    }

    pub fn remove(&self) {
        self.change(&JsValue::NULL, &|storage| storage.remove_item(&self.key));
    }

    fn change(&self, data: &JsValue, store: &dyn Fn(Storage) -> Result<(), JsValue>) {
        let is_ours = !matches!(self.find_stored(), Found::Unknown);
        let stored = is_ours && local_storage().is_some_and(|storage| store(storage).is_ok());
        UNSAVED.with(|unsaved| {
            let key = self.key.as_str().into();
            if stored {
                unsaved.delete(&key);
            } else {
                unsaved.set(&key, data);
            }
        });
    }

    fn find_stored(&self) -> Found {
        let Some(text) = local_storage().and_then(|it| it.get_item(&self.key).ok()?) else {
            return Found::Nothing;
        };
        let document = JSON::parse(&text).unwrap_or_default();
        let (version, data) = (json::get(&document, "version"), json::get(&document, "data"));
        if version.is_undefined() {
            Found::Damaged
        } else if version != self.version || !(self.is_known)(&data) {
            Found::Unknown
        } else if data.is_object() {
            Found::Data(data)
        } else {
            Found::Damaged
        }
    }
}

/// The names of the slots that start with `prefix` and hold a document of version 1, in order.
pub fn names(prefix: &str) -> Vec<String> {
    let keys =
        local_storage().map(|it| Object::keys::<JsValue>(it.unchecked_ref())).unwrap_or_default();
    UNSAVED.with(|unsaved| unsaved.for_each(&mut |_, key| _ = keys.push(&key)));
    let names = keys
        .sort()
        .iter()
        .filter_map(|key| Some(key.as_string()?.strip_prefix("recess.")?.to_owned()))
        .collect::<Vec<_>>();
    let mut names = Vec::from_iter(names.into_iter().filter(|it| it.starts_with(prefix)));
    names.dedup();
    names.retain(|it| Slot::new(it, 1).read().is_some());
    names
}

/// Whether anything will be lost when the page closes.
pub fn has_unsaved() -> bool {
    UNSAVED.with(|unsaved| unsaved.size() > 0)
}

fn local_storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}
