//! Versioned documents in `localStorage`, each stored as `{"version": n, "data": …}`.
//!
//! Writing never fails. If the browser refuses a write, or it would replace a document of an unknown
//! version, the data is kept in memory until the page closes.

use std::cell::Cell;

use js_sys::{Function, JSON, Map, Object};
use wasm_bindgen::prelude::*;
use web_sys::Storage;

use crate::json;

#[derive(Default)]
struct Memory {
    /// The documents that could not be stored, by their keys.
    unsaved: Map,
    has_asked_to_persist: Cell<bool>,
}

thread_local! {
    static MEMORY: Memory = Memory::default();
}

fn unsaved() -> Map {
    MEMORY.with(|memory| memory.unsaved.clone())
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

/// The key and version under which one document is stored.
pub struct Slot {
    key: String,
    version: u32,
    is_known: Box<dyn Fn(&JsValue) -> bool>,
}

impl Slot {
    pub fn new(name: &str, version: u32) -> Self {
        Self { key: format!("recess.{name}"), version, is_known: Box::new(|_| true) }
    }

    /// The slot of an account, given by its id, or of a guest if `owner` is `None`.
    pub fn owned(name: String, owner: Option<&str>) -> Self {
        Self::new(&owner.map(|id| format!("{name}.{id}")).unwrap_or(name), 1)
    }

    /// Also treats as unknown any data that fails `is_known`.
    pub fn knowing(self, is_known: impl Fn(&JsValue) -> bool + 'static) -> Self {
        Self { is_known: Box::new(is_known), ..self }
    }

    pub fn find(&self) -> Found {
        match unsaved().get(&self.key.as_str().into()) {
            data if data.is_undefined() => self.find_stored(),
            data if data.is_null() => Found::Nothing,
            data => Found::Data(data),
        }
    }

    /// The data, if there is any that this release can read.
    pub fn read(&self) -> Option<JsValue> {
        if let Found::Data(data) = self.find() { Some(data) } else { None }
    }

    /// The data if it is an object, and otherwise an empty one.
    pub fn read_object(&self) -> JsValue {
        self.read().filter(|data| !data.is_array()).unwrap_or_else(|| json::object(&[]))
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
        let may_overwrite = !matches!(self.find_stored(), Found::Unknown);
        let stored = may_overwrite && local_storage().is_some_and(|storage| store(storage).is_ok());
        let key = self.key.as_str().into();
        if stored {
            unsaved().delete(&key);
        } else {
            unsaved().set(&key, data);
        }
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

/// Holds the account that was signed in when the server last answered, and its seeds for ranked runs.
pub fn account_slot() -> Slot {
    Slot::new("seeds", 1)
}

/// The id of the account in [`account_slot`]. Saves and records are kept under it.
pub fn account_id() -> Option<String> {
    json::get(&json::get(&account_slot().read()?, "owner"), "id").as_string()
}

/// The names of the slots that start with `prefix` and hold a document of version 1, in order.
pub fn names(prefix: &str) -> Vec<String> {
    let keys =
        local_storage().map(|it| Object::keys::<JsValue>(it.unchecked_ref())).unwrap_or_default();
    unsaved().for_each(&mut |_, key| _ = keys.push(&key));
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

/// Asks the browser not to clear this site's storage when the device is low on space. It asks only
/// once for each page load.
/// Firefox shows the player a prompt, so call it between games.
pub fn ask_to_persist() {
    let manager = json::get(&gloo::utils::window().navigator(), "storage");
    if let Ok(persist) = json::get(&manager, "persist").dyn_into::<Function>()
        && !MEMORY.with(|memory| memory.has_asked_to_persist.replace(true))
    {
        let _ = persist.call0(&manager);
    }
}

/// Whether anything will be lost when the page closes.
pub fn has_unsaved() -> bool {
    unsaved().size() > 0
}

fn local_storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok()?
}
