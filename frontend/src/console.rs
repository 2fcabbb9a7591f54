//! `window.recess`: read a game's state and change settings from a script or the console.

use js_sys::{Object, TypeError};
use wasm_bindgen::prelude::*;

use crate::engine::meter::Stats;
use crate::engine::settings::{self, Setting};
use crate::engine::title::Title;
use crate::engine::{json, options};

/// Puts `state`, `stats` and `setConfig` on `window.recess`.
pub fn install(state: fn() -> JsValue, stats: fn() -> Stats, titles: &'static [&'static Title]) {
    let api = json::object(&[
        ("state", Closure::<dyn Fn() -> JsValue>::new(state).into_js_value()),
        ("stats", Closure::<dyn Fn() -> JsValue>::new(move || describe(stats())).into_js_value()),
        (
            "setConfig",
            Closure::<dyn Fn(_) -> _>::new(move |it| set_config(it, titles)).into_js_value(),
        ),
    ]);
    json::set(&gloo::utils::window(), "recess", &api);
}

fn describe(stats: Stats) -> JsValue {
    json::object(&[
        ("fps", stats.fps.into()),
        ("frameTime", stats.frame_ms.into()),
        ("memory", (stats.wasm_bytes + stats.heap_bytes).into()),
        ("wasmMemory", stats.wasm_bytes.into()),
        ("frames", stats.frames.into()),
    ])
}

/// Applies all of the changes or none, and returns every setting.
fn set_config(changes: JsValue, titles: &[&Title]) -> Result<JsValue, JsValue> {
    let groups = options::GROUPS.iter().chain(titles.iter().flat_map(|title| title.settings));
    let all: Vec<&Setting> = groups.flat_map(|group| group.settings).copied().collect();
    let changes: Object =
        changes.dyn_into().map_err(|_| TypeError::new("setConfig takes an object of settings"))?;

    let mut checked = Vec::new();
    for key in Object::keys(&changes).iter().filter_map(|key| key.as_string()) {
        let Some(&setting) = all.iter().find(|setting| setting.key == key) else {
            return Err(TypeError::new(&format!("there is no setting called {key}")).into());
        };
        let value = json::get(&changes, &key);
        if !setting.accepts(&value) {
            return Err(TypeError::new(&format!("{key} must be {}", setting.expected())).into());
        }
        checked.push((setting, value));
    }
    settings::change(&checked);
    Ok(json::object(&all.iter().map(|it| (it.key, it.value())).collect::<Vec<_>>()))
}
