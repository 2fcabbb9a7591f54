//! Unfinished runs. Each mode has its own, so trying one mode never costs a game in another.

use wasm_bindgen::JsValue;

use super::json;
use super::running::Running;
use super::storage::{Found, Slot};
use super::title::Title;

/// The place of a mode's saved run.
pub fn slot(title: &Title, mode: &str) -> Slot {
    let newest = f64::from(title.rules);
    let has_known_rules =
        move |run: &JsValue| json::get(run, "rules").as_f64().is_none_or(|rules| rules <= newest);
    Slot::new(&format!("{}.save.{mode}", title.name), 1).knowing(has_known_rules)
}

/// How many ticks a mode's saved run has lasted, if it has one.
pub fn saved_ticks(title: &Title, mode: &str) -> Option<u32> {
    json::to_rust(json::get(&slot(title, mode).read()?, "ticks"))
}

/// The first mode that has a saved run.
pub fn first_saved_mode(title: &Title) -> Option<&'static str> {
    title.modes.iter().copied().find(|mode| saved_ticks(title, mode).is_some())
}

/// Saves a run, unless it is untouched and would push out another.
pub(super) fn save(title: &Title, run: &dyn Running) {
    let slot = slot(title, run.mode());
    if run.has_inputs() || !holds_another(&slot, run) {
        slot.write(&run.to_json());
    }
}

/// Drops the save of a run that is over or given up. Another run's save stays.
pub(super) fn forget(title: &Title, run: &dyn Running) {
    let slot = slot(title, run.mode());
    if slot.read().is_some() && !holds_another(&slot, run) {
        slot.remove();
    }
}

fn holds_another(slot: &Slot, run: &dyn Running) -> bool {
    matches!(slot.find(), Found::Data(saved) if json::get(&saved, "id") != run.id())
}
