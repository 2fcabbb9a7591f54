//! The values that the player has chosen.
//!
//! Reading one calls into JavaScript, so code that runs every frame keeps a copy.

use std::cell::{OnceCell, RefCell};

use gloo::utils::window;
use wasm_bindgen::JsValue;

use super::definition::{AUTO, Kind, Range, Setting};
use crate::storage::Slot;
use crate::{dom, json};

struct Store {
    /// What the player has changed. Keys that this release does not know are preserved.
    changed: RefCell<JsValue>,
    watcher: OnceCell<Box<dyn Fn()>>,
}

thread_local! {
    static STORE: Store = Store { changed: slot().read_object().into(), watcher: OnceCell::new() };
}

fn slot() -> Slot {
    Slot::new("settings", 1)
}

fn notify() {
    STORE.with(|store| _ = store.watcher.get().map(|watcher| watcher()));
}

/// Calls `watcher` now and after every change: here, in another tab or in the system's preferences.
pub fn watch(watcher: impl Fn() + 'static) {
    STORE.with(|store| _ = store.watcher.set(Box::new(watcher)));
    let other_tab = dom::on(&window(), "storage", |_| {
        STORE.with(|store| store.changed.replace(slot().read_object()));
        notify();
    });
    let system = [dom::DARK_SYSTEM, dom::REDUCED_MOTION].map(|it| dom::watch_media(it, notify));
    std::mem::forget((other_tab, system));
    notify();
}

fn changed() -> JsValue {
    STORE.with(|store| store.changed.borrow().clone())
}

/// Stores new values. The caller must check them with [`Setting::accepts`].
pub fn change(changes: &[(&Setting, JsValue)]) {
    let changed = changed();
    for (setting, value) in changes {
        json::set(&changed, setting.key, value);
    }
    slot().write(&changed);
    notify();
}

impl Setting {
    /// The player's value, or the default if there is none or it is not valid.
    pub fn value(&self) -> JsValue {
        let stored = json::get(&changed(), self.key);
        match self.kind {
            _ if self.accepts(&stored) => stored,
            Kind::Toggle(default) => default.into(),
            Kind::Number(Range { default: Some(default), .. }) => default.into(),
            Kind::Choice(choices) => choices[0].0.into(),
            Kind::Number(_) | Kind::Color(_) => AUTO.into(),
        }
    }

    pub fn is_on(&self) -> bool {
        self.value().is_truthy()
    }

    /// The number, which is 0 for `"auto"`.
    pub fn number(&self) -> u32 {
        self.value().as_f64().unwrap_or_default() as u32
    }

    pub fn text(&self) -> String {
        self.value().as_string().unwrap_or_default()
    }

    /// The text, or `fallback` in place of `"auto"`.
    pub fn text_or(&self, fallback: &str) -> String {
        Some(self.text()).filter(|text| text != AUTO).unwrap_or_else(|| fallback.into())
    }

    pub fn set(&self, value: JsValue) {
        change(&[(self, value)]);
    }
}
