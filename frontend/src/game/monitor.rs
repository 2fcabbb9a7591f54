//! The performance overlay and the developer panel.

use engine::driver::DriverHandle;
use engine::meter::Stats;
use gloo::timers::callback::Interval;
use js_sys::{JSON, Object};
use platform::i18n::{T, fill};
use platform::refresh::use_refresh;
use platform::{format, json, settings};
use wasm_bindgen::{JsCast, JsValue};
use yew::prelude::*;

const UPDATE_MS: u32 = 250;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub driver: &'static DriverHandle,
}

#[component]
pub fn Monitor(&Props { driver }: &Props) -> Html {
    use_refresh();
    let update = use_force_update();
    use_memo((), |()| Interval::new(UPDATE_MS, move || update.force_update()));

    let stats =
        settings::SHOW_STATS.is_on().then(|| ui::text("performance", performance(driver.stats())));
    let state =
        driver.view().shows_state_panel.then(|| ui::text("state", describe(driver.state()).into()));
    ui::group("monitor", [stats, state].into_iter().flatten())
}

fn performance(stats: Stats) -> AttrValue {
    let decimal = |number: f64| format::hundredths((number * 100.0) as u32);
    let (fps, megabytes) = ((stats.fps + 0.5) as u32, (stats.wasm_bytes + stats.heap_bytes) / 1e6);
    fill(T::Performance, &[&fps.to_string(), &decimal(stats.frame_ms), &decimal(megabytes)])
}

/// A line for each property, and for each item of a list.
fn describe(state: JsValue) -> String {
    let state: Object = state.unchecked_into();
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
