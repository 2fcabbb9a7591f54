//! How many stages the visitor has passed. The server keeps a player's count, and this browser
//! keeps anyone else's.

use api::Api;
use js_sys::Date;
use platform::storage::{self, Slot};
use platform::{json, nav};
use shared::accounts::Role;
use shared::api::{Attempt, SchoolLevel, User};
use wasm_bindgen::JsValue;

fn slot() -> Slot {
    Slot::new("words.progress", 1)
}

/// The seed in the address, with which every game starts at stage 1 and nothing is kept.
pub(crate) fn seed() -> Option<u32> {
    nav::query("seed")?.parse().ok()
}

/// Whether the visitor is signed in as a player.
pub(crate) fn is_player(api: &'static Api) -> bool {
    api.user().is_some_and(|it| it.role == Role::Player)
}

/// The account, if its stages count in the rankings.
pub(crate) fn ranked_player(api: &'static Api) -> Option<User> {
    api.user().filter(|it| it.role == Role::Player && seed().is_none())
}

pub fn stages_passed(api: &'static Api) -> u32 {
    match ranked_player(api) {
        Some(user) => user.stages + user.standing.map_or(0, |it| it.guest_stages),
        None if seed().is_some() => 0,
        None => stages_on_device(),
    }
}

pub fn stages_on_device() -> u32 {
    json::get(&slot().read().unwrap_or_default(), "stages").as_f64().unwrap_or_default() as u32
}

/// For when an account has taken them over, so that the next guest starts afresh.
pub fn forget_stages_on_device() {
    slot().remove();
}

/// Stores a stage that was passed unranked.
pub(crate) fn pass(api: &'static Api, stage: u32) {
    if seed().is_none() && stage > stages_passed(api) {
        slot().write(&json::object(&[("stages", stage.into())]));
        storage::ask_to_persist();
    }
}

fn level_slot() -> Slot {
    Slot::owned("words.level".into(), storage::account_id().as_deref())
}

/// The level that the visitor has said they are at. A seeded game is the same for everyone.
pub(crate) fn school_level() -> SchoolLevel {
    let said = json::get(&level_slot().read().unwrap_or_default(), "level");
    json::to_rust(said).filter(|_| seed().is_none()).unwrap_or_default()
}

pub(crate) fn set_school_level(level: SchoolLevel) {
    level_slot().write(&json::object(&[("level", json::from_rust(&level))]));
}

/// For this long after a ranked word has vanished, stopping and starting does not show it again.
const NO_SECOND_LOOK_MS: f64 = 10.0 * 60.0 * 1000.0;

fn look(attempt: &Attempt) -> (Slot, JsValue) {
    (Slot::new("words.look", 1), format!("{} {}", attempt.id, attempt.answered).into())
}

pub(crate) fn note_vanished(attempt: &Attempt) {
    if attempt.ranked {
        let (slot, word) = look(attempt);
        slot.write(&json::object(&[("word", word), ("at", Date::now().into())]));
    }
}

pub(crate) fn has_just_vanished(attempt: &Attempt) -> bool {
    let (slot, word) = look(attempt);
    let at = slot
        .read()
        .filter(|it| json::get(it, "word") == word)
        .and_then(|it| json::get(&it, "at").as_f64());
    at.is_some_and(|at| Date::now() - at < NO_SECOND_LOOK_MS)
}
