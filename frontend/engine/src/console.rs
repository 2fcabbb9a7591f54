//! `window.recess`: read a game's state and change settings from a script or the console.

use js_sys::{Object, TypeError};
use platform::json;
use platform::settings::{self, Setting};
use wasm_bindgen::prelude::*;

use crate::game_info::GameInfo;
use crate::meter::Stats;

/// Puts `state`, `stats` and `setConfig` on `window.recess`.
pub fn install(
    state: impl Fn() -> JsValue + 'static,
    stats: impl Fn() -> Stats + 'static,
    infos: &'static [&'static GameInfo],
) {
    let api = json::object(&[
        ("state", Closure::<dyn Fn() -> JsValue>::new(state).into_js_value()),
        ("stats", Closure::<dyn Fn() -> JsValue>::new(move || describe(stats())).into_js_value()),
        (
            "setConfig",
            Closure::<dyn Fn(_) -> _>::new(move |it| set_config(it, infos)).into_js_value(),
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
fn set_config(changes: JsValue, infos: &[&GameInfo]) -> Result<JsValue, JsValue> {
    let groups = settings::GENERAL.iter().chain(infos.iter().flat_map(|info| info.settings));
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
