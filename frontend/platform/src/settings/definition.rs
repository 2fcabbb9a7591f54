//! Settings as data: one description drives the form, `setConfig` and the checking of stored values.

use wasm_bindgen::JsValue;

use crate::strings::T;

pub(super) const AUTO: &str = "auto";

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
    /// The slider's step.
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

impl Setting {
    pub const fn toggle(key: &'static str, label: T, default: bool) -> Self {
        Self { key, label, kind: Kind::Toggle(default) }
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
