//! Settings as data: one description drives the form, `setConfig` and the checking of stored values.
//!
//! Reading one crosses into JavaScript, so code that runs every frame keeps a copy.

use std::cell::{Cell, RefCell};

use gloo::utils::window;
use wasm_bindgen::JsValue;

use super::storage::Slot;
use super::{dom, json, options};
use crate::i18n::T;

const AUTO: &str = "auto";

/// One thing that a player can set.
pub struct Setting {
    /// Its name in storage and in `setConfig`.
    pub key: &'static str,
    pub label: T,
    pub kind: Kind,
}

/// The values that a setting takes.
pub enum Kind {
    /// On or off, with its default.
    Toggle(bool),
    Number(Range),
    /// One of some names, each with its label. The first is the default.
    Choice(&'static [(&'static str, T)]),
    /// `"auto"` or any CSS colour. The form offers these.
    Color(&'static [&'static str]),
}

/// Whole numbers between two bounds.
pub struct Range {
    /// `None` makes `"auto"` a value, and the default.
    pub default: Option<u32>,
    pub min: u32,
    pub max: u32,
    /// How far apart the slider's stops are.
    pub step: u32,
    pub unit: Unit,
}

/// How a number is shown.
#[derive(Clone, Copy)]
pub enum Unit {
    Count,
    Percent,
    Pixels,
    PerSecond,
    /// Milliseconds, with 0 shown as instant.
    Delay,
    /// Milliseconds, shown as seconds.
    Seconds,
}

/// Settings that the form shows under one heading.
pub struct Group {
    pub label: T,
    pub settings: &'static [&'static Setting],
}

thread_local! {
    /// What the player has changed. Keys that this release does not know are carried along.
    static CHANGED: RefCell<JsValue> = RefCell::new(read());
    static WATCHER: Cell<fn()> = const { Cell::new(|| ()) };
}

fn slot() -> Slot {
    Slot::new("settings", 1)
}

fn read() -> JsValue {
    slot().read().filter(|data| !data.is_array()).unwrap_or_else(|| json::object(&[]))
}

fn notify() {
    WATCHER.get()();
}

/// Calls `watcher` now and after every change: here, in another tab or in the system's preferences.
pub fn watch(watcher: fn()) {
    WATCHER.set(watcher);
    let other_tab = dom::on(&window(), "storage", |_| {
        CHANGED.set(read());
        notify();
    });
    let system =
        [options::DARK_SYSTEM, options::REDUCED_MOTION].map(|it| dom::watch_media(it, notify));
    std::mem::forget((other_tab, system));
    notify();
}

/// Stores values that their settings accept.
pub fn change(changes: &[(&Setting, JsValue)]) {
    CHANGED.with_borrow(|changed| {
        for (setting, value) in changes {
            json::set(changed, setting.key, value);
        }
        slot().write(changed);
    });
    notify();
}

impl Setting {
    pub const fn toggle(key: &'static str, label: T, default: bool) -> Self {
        Self { key, label, kind: Kind::Toggle(default) }
    }

    /// The player's value, or the default if there is none or it is not valid.
    pub fn value(&self) -> JsValue {
        let stored = CHANGED.with_borrow(|changed| json::get(changed, self.key));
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

    pub fn accepts(&self, value: &JsValue) -> bool {
        match &self.kind {
            Kind::Toggle(_) => value.as_bool().is_some(),
            Kind::Number(Range { default: None, .. }) | Kind::Color(_) if value == AUTO => true,
            Kind::Number(range) => value.as_f64().is_some_and(|number| {
                f64::from(number as u32) == number
                    && (range.min..=range.max).contains(&(number as u32))
            }),
            Kind::Choice(choices) => choices.iter().any(|&(name, _)| value == name),
            // `color` also takes `inherit` and `var()`, which mean nothing to a canvas.
            Kind::Color(_) => value.as_string().is_some_and(|text| {
                let border = format!("1px solid {text}");
                let valid =
                    |property, it| web_sys::css::supports_with_value(property, it) == Ok(true);
                valid("color", &text) && valid("border", &border) && !text.contains("var(")
            }),
        }
    }

    /// What [`Self::accepts`] takes, for a programmer to read.
    pub fn expected(&self) -> String {
        match &self.kind {
            Kind::Toggle(_) => "true or false".into(),
            Kind::Number(Range { default, min, max, unit, .. }) => {
                let or_auto = if default.is_none() { ", or \"auto\"" } else { "" };
                let of =
                    if let Unit::Delay | Unit::Seconds = unit { " of milliseconds" } else { "" };
                format!("a whole number{of} from {min} to {max}{or_auto}")
            }
            Kind::Choice(choices) => {
                choices.iter().fold("one of:".into(), |text: String, (name, _)| text + " " + name)
            }
            Kind::Color(_) => "a CSS colour, or \"auto\"".into(),
        }
    }
}
