//! Unfinished runs. Each mode has its own, so trying one mode never costs a game in another.

use std::cell::Cell;

use shared::api::owner_of;
use wasm_bindgen::JsValue;

use super::json;
use super::running::Running;
use super::storage::{Found, Slot};
use super::title::Title;

thread_local! {
    /// Gives the id of the account that is signed in.
    pub static PLAYER: Cell<fn() -> Option<String>> = const { Cell::new(|| None) };
}

/// Each account has its own, so that on a shared device nobody plays on in another's name.
fn slot_of(title: &Title, mode: &str, owner: Option<&str>) -> Slot {
    let newest = f64::from(title.rules);
    let has_known_rules =
        move |run: &JsValue| json::get(run, "rules").as_f64().is_none_or(|rules| rules <= newest);
    Slot::owned(format!("{}.save.{mode}", title.name), owner).knowing(has_known_rules)
}

/// The place of the player's saved run in a mode, or if they have none, of a guest's.
pub fn slot(title: &Title, mode: &str) -> Slot {
    let own = slot_of(title, mode, PLAYER.get()().as_deref());
    if matches!(own.find(), Found::Nothing) { slot_of(title, mode, None) } else { own }
}

pub fn saved_id(title: &Title, mode: &str) -> Option<String> {
    json::get(&slot(title, mode).read()?, "id").as_string()
}

/// How many ticks a mode's saved run has lasted, if it has one.
pub fn saved_ticks(title: &Title, mode: &str) -> Option<u32> {
    json::to_rust(json::get(&slot(title, mode).read()?, "ticks"))
}

/// The first mode that has a saved run.
pub fn first_saved_mode(title: &Title) -> Option<&'static str> {
    title.modes.iter().copied().find(|mode| saved_ticks(title, mode).is_some())
}

/// Saves a run, unless that would lose something better: another run, for one that is still
/// untouched, or this same run as another tab has carried it further.
pub(super) fn save(title: &Title, run: &dyn Running) {
    let (slot, fresh) = (slot_of(title, run.mode(), owner_of(run.id())), run.to_json());
    let ticks = |run: &JsValue| json::get(run, "ticks").as_f64();
    let is_better = |saved: JsValue| {
        if is_same(&saved, run) { ticks(&saved) > ticks(&fresh) } else { !run.has_inputs() }
    };
    if !slot.read().is_some_and(is_better) {
        slot.write(&fresh);
    }
}

/// Drops the save of a run that is over or given up. Another run's save stays.
pub(super) fn forget(title: &Title, run: &dyn Running) {
    let slot = slot_of(title, run.mode(), owner_of(run.id()));
    if slot.read().is_some_and(|saved| is_same(&saved, run)) {
        slot.remove();
    }
}

fn is_same(saved: &JsValue, run: &dyn Running) -> bool {
    json::get(saved, "id") == run.id()
}
