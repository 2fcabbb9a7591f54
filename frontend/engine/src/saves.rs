//! Unfinished runs. Each mode has its own, so trying one mode never costs a game in another.

use platform::json;
use platform::storage::{self, Found, Slot};
use shared::api::{DAILY, PRACTICE, owner_of};
use wasm_bindgen::JsValue;

use crate::active_run::ActiveRun;
use crate::game_info::GameInfo;

/// How many ended runs a game remembers, for the sake of other tabs that still have them open.
const ENDED_KEPT: usize = 20;

/// Each account has its own slot, so that on a shared device nobody plays on in another's name.
fn slot_of(info: &GameInfo, mode: &str, owner: Option<&str>) -> Slot {
    let newest = f64::from(info.rules);
    let has_known_rules =
        move |run: &JsValue| json::get(run, "rules").as_f64().is_none_or(|rules| rules <= newest);
    Slot::owned(format!("{}.save.{mode}", info.name), owner).knowing(has_known_rules)
}

/// The place of the player's saved run in a mode, or if they have none, of a guest's.
pub fn slot(info: &GameInfo, mode: &str) -> Slot {
    let own = slot_of(info, mode, storage::account_id().as_deref());
    if matches!(own.find(), Found::Nothing) { slot_of(info, mode, None) } else { own }
}

pub fn saved_id(info: &GameInfo, mode: &str) -> Option<String> {
    json::get(&slot(info, mode).read()?, "id").as_string()
}

/// How many ticks a mode's saved run has lasted, if it has one.
pub fn saved_ticks(info: &GameInfo, mode: &str) -> Option<u32> {
    json::to_rust(json::get(&slot(info, mode).read()?, "ticks"))
}

/// Whether a new game in this mode would take the place of one that the player has made a move in.
pub(crate) fn would_be_replaced(info: &GameInfo, mode: &str) -> bool {
    let saved = slot_of(info, mode, storage::account_id().as_deref()).read();
    saved.is_some_and(|it| json::get(&it, "inputs").is_truthy())
}

/// Ends the save that a new game in this mode would take the place of, and returns it. It spares the run `kept`.
pub(crate) fn take(info: &GameInfo, mode: &str, kept: &str) -> Option<JsValue> {
    let slot = slot_of(info, mode, storage::account_id().as_deref());
    let saved = slot.read()?;
    let id = json::get(&saved, "id").as_string().filter(|id| id != kept)?;
    slot.remove();
    note_ended(info, id);
    json::get(&saved, "inputs").is_truthy().then_some(saved)
}

/// Whether a mode's save is the one that had got this far.
pub(crate) fn has_progress(info: &GameInfo, mode: &str, progress: &Progress) -> bool {
    slot(info, mode).read().is_some_and(|it| Progress::of(&it) == *progress)
}

/// How far a stored run has got. It differs between any two saves of one run.
#[derive(Default, PartialEq)]
pub(crate) struct Progress(Option<f64>, usize);

impl Progress {
    pub fn of(run: &JsValue) -> Self {
        let inputs = json::get(run, "inputs").as_string().unwrap_or_default();
        Self(json::get(run, "ticks").as_f64(), inputs.len())
    }
}

/// Saves a run, unless that would lose a better one, and returns how far it has got.
pub(crate) fn save(info: &GameInfo, run: &dyn ActiveRun) -> Progress {
    let (slot, fresh) = (slot_of(info, run.mode(), owner_of(run.id())), run.to_json());
    let can_replace = |saved: String| match run.mode() {
        _ if saved == run.id() => true,
        // A challenge is saved even untouched, since it cannot be begun again.
        DAILY => challenge_rank(run.id()) >= challenge_rank(&saved),
        _ => run.has_inputs(),
    };
    if slot.read().and_then(|it| json::get(&it, "id").as_string()).is_none_or(can_replace) {
        slot.write(&fresh);
    }
    Progress::of(&fresh)
}

/// Orders challenges by their day, and then puts the attempt that counts above practice.
fn challenge_rank(id: &str) -> (Option<&str>, bool) {
    const DAY_CHARS: usize = "-2027-01-31".len();
    (id.split_once(DAILY).and_then(|it| it.1.get(..DAY_CHARS)), !id.contains(PRACTICE))
}

/// Whether another tab has ended this run, or saved it since this tab did at `progress`.
pub(crate) fn is_played_elsewhere(
    info: &GameInfo,
    run: &dyn ActiveRun,
    progress: &Progress,
) -> bool {
    let saved = slot_of(info, run.mode(), owner_of(run.id())).read();
    saved.is_some_and(|it| is_same(&it, run) && Progress::of(&it) != *progress)
        || ended(info).iter().any(|id| id == run.id())
}

/// Drops the save of a run that is over or given up. Another run's save stays.
pub(crate) fn forget(info: &GameInfo, run: &dyn ActiveRun) {
    let slot = slot_of(info, run.mode(), owner_of(run.id()));
    if slot.read().is_some_and(|saved| is_same(&saved, run)) {
        slot.remove();
    }
    note_ended(info, run.id().into());
}

fn note_ended(info: &GameInfo, id: String) {
    let mut ids = ended(info);
    ids.insert(0, id);
    ids.truncate(ENDED_KEPT);
    ended_slot(info).write(&json::from_rust(&ids));
}

fn ended_slot(info: &GameInfo) -> Slot {
    Slot::new(&format!("{}.ended", info.name), 1)
}

/// The ids of the latest runs to have ended on this device, newest first.
fn ended(info: &GameInfo) -> Vec<String> {
    ended_slot(info).read().and_then(json::to_rust).unwrap_or_default()
}

fn is_same(saved: &JsValue, run: &dyn ActiveRun) -> bool {
    json::get(saved, "id") == run.id()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn todays_attempt_outranks_its_practice_which_outranks_yesterdays_attempt() {
        let ids =
            ["7.daily-2027-01-31-ff", "7.daily-2027-02-01-ff-practice", "7.daily-2027-02-01-00"];
        assert!(ids.map(challenge_rank).is_sorted_by(|one, other| one < other));
    }
}
