//! How far the visitor has come. The server knows it of a player, and this browser of anyone else.

use js_sys::Date;
use shared::accounts::Role;
use shared::api::{Attempt, User};
use wasm_bindgen::JsValue;

use crate::client::session;
use crate::engine::json;
use crate::engine::storage::Slot;
use crate::nav;

fn slot() -> Slot {
    Slot::new("words.progress", 1)
}

/// The seed in the address, with which every game starts at stage 1 and nothing is kept.
pub fn seed() -> Option<u32> {
    nav::query("seed")?.parse().ok()
}

/// The account, if its stages count.
pub fn ranked_player() -> Option<User> {
    session::user().filter(|it| it.role == Role::Player && seed().is_none())
}

pub fn stages_passed() -> u32 {
    let on_device = || json::get(&slot().read().filter(|_| seed().is_none())?, "stages").as_f64();
    ranked_player().map_or_else(|| on_device().unwrap_or_default() as u32, |it| it.stages)
}

/// Notes an unranked pass.
pub fn pass(stage: u32) {
    if seed().is_none() && stage > stages_passed() {
        slot().write(&json::object(&[("stages", stage.into())]));
    }
}

/// For this long after a ranked word has vanished, stopping and starting does not show it again.
const NO_SECOND_LOOK_MS: f64 = 10.0 * 60.0 * 1000.0;

fn look(attempt: &Attempt) -> (Slot, JsValue) {
    (Slot::new("words.look", 1), format!("{} {}", attempt.id, attempt.answered).into())
}

pub fn note_vanished(attempt: &Attempt) {
    if attempt.ranked {
        let (slot, word) = look(attempt);
        slot.write(&json::object(&[("word", word), ("at", Date::now().into())]));
    }
}

pub fn has_just_vanished(attempt: &Attempt) -> bool {
    let (slot, word) = look(attempt);
    let at = slot
        .read()
        .filter(|it| json::get(it, "word") == word)
        .and_then(|it| json::get(&it, "at").as_f64());
    at.is_some_and(|at| Date::now() - at < NO_SECOND_LOOK_MS)
}
