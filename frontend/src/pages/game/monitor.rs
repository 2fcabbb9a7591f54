//! The performance overlay and the developer panel.

use gloo::timers::callback::Interval;
use js_sys::{JSON, Object};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::engine::refresh::use_refresh;
use crate::engine::{driver, json, options};
use crate::i18n::{T, fill};
use crate::{format, ui};

const UPDATE_MS: u32 = 250;

#[component]
pub fn Monitor() -> Html {
    use_refresh();
    let update = use_force_update();
    use_memo((), |()| Interval::new(UPDATE_MS, move || update.force_update()));

    let stats = options::SHOW_STATS.is_on().then(|| ui::text("performance", performance()));
    let state = driver::view().shows_state.then(|| ui::text("state", state().into()));
    ui::group("monitor", [stats, state].into_iter().flatten())
}

fn performance() -> AttrValue {
    let stats = driver::stats();
    let decimal = |number: f64| format::hundredths((number * 100.0) as u32);
    let (fps, megabytes) = ((stats.fps + 0.5) as u32, (stats.wasm_bytes + stats.heap_bytes) / 1e6);
    fill(T::Performance, &[&fps.to_string(), &decimal(stats.frame_ms), &decimal(megabytes)])
}

/// A line for each property, and for each item of a list.
fn state() -> String {
    let state: Object = driver::state().unchecked_into();
    let mut text = String::new();
    for key in Object::keys(&state).iter().filter_map(|key| key.as_string()) {
        let value = json::get(&state, &key);
        let shown = match value.dyn_ref::<js_sys::Array>() {
            Some(items) => format!("\n  {}", String::from(items.join("\n  "))),
            None => JSON::stringify(&value).map(String::from).unwrap_or_default(),
        };
        text += &format!("{key}: {shown}\n");
    }
    text
}
