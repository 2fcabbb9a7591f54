//! Finished runs, each kept under its owner's name until the server has it.

use std::cell::{Cell, RefCell};

use js_sys::Date;
use shared::api::{Placing, RunResult, owner_of};
use wasm_bindgen::JsValue;

use super::{Errand, adopt_progress, run_errand, seeds};
use crate::client::{Failure, decode, remote, send_promptly, send_within, to_text};
use crate::engine::json;
use crate::engine::refresh::refresh;
use crate::engine::storage::{self, Slot};

const UPLOAD_MS: u32 = 60_000;
const GUEST: &str = "guest";
/// A guest may never sign in, so their oldest give way rather than crowd out saved games.
const MOST_FOR_GUESTS: usize = 100;

/// What has become of a run.
#[derive(Clone)]
pub enum Fate {
    /// It was a guest's, or another account's.
    NotSignedIn,
    Sending,
    /// It will be sent later.
    Waiting,
    /// With the account's rank on its board.
    Kept(RunResult, Option<u32>),
    Refused(Failure),
}

thread_local! {
    static ERRAND: Cell<Errand> = Cell::default();
    /// The run that was last finished on this page, by its name in storage.
    static LATEST: RefCell<Option<(String, Fate)>> = RefCell::default();
}

fn slot(name: &str) -> Slot {
    Slot::new(name, 1)
}

/// Oldest first.
fn names(owner: &str) -> Vec<String> {
    storage::names(&format!("outbox.{owner}."))
}

pub fn has_mine() -> bool {
    seeds::owner().is_some_and(|it| !names(&it.id).is_empty())
}

/// The ids of the account's latest runs that are waiting.
pub(super) fn ids() -> Vec<String> {
    let names = seeds::owner().map(|it| names(&it.id)).unwrap_or_default();
    names.iter().rev().take(20).filter_map(|it| Some(it.splitn(4, '.').nth(3)?.into())).collect()
}

pub fn latest_fate() -> Option<Fate> {
    LATEST.with_borrow(|latest| latest.as_ref().map(|it| it.1.clone()))
}

fn note(name: &str, fate: Fate) {
    LATEST.with_borrow_mut(|latest| {
        latest.iter_mut().filter(|it| it.0 == name).for_each(|it| it.1 = fate.clone())
    });
    refresh();
}

/// `None` is the end of a game that has been counted already.
pub fn add(run: Option<JsValue>) {
    let Some(run) = run else { return LATEST.set(None) };
    let id = json::get(&run, "id").as_string().unwrap_or_default();
    let owner = owner_of(&id).unwrap_or(GUEST);
    let name = format!("outbox.{owner}.{}.{id}", Date::now() as u64);
    slot(&name).write(&run);
    names(GUEST).iter().rev().skip(MOST_FOR_GUESTS).for_each(|it| slot(it).remove());
    let is_mine = seeds::owner().is_some_and(|it| it.id == owner);
    LATEST.set(Some((name, if is_mine { Fate::Sending } else { Fate::NotSignedIn })));
    is_mine.then(flush);
}

/// Sends the runs of the account that is signed in, and no other's.
pub fn flush() {
    run_errand(&ERRAND, async || {
        let Some(owner) = seeds::owner() else { return };
        let names = names(&owner.id);
        // The newest first, since its player is looking at its result.
        for name in names.iter().rev() {
            if let Some(run) = slot(name).read() {
                note(name, deliver(name, &run).await);
            }
        }
        adopt_progress(&owner.username).await;
        (!names.is_empty()).then(remote::reload);
    });
}

async fn deliver(name: &str, run: &JsValue) -> Fate {
    let result: RunResult =
        match send_within(UPLOAD_MS, "POST", "runs", to_text(run)).await.and_then(decode) {
            Ok(result) => result,
            Err(failure) if is_final(&failure) => {
                slot(name).remove();
                return Fate::Refused(failure);
            }
            Err(_) => return Fate::Waiting,
        };
    slot(name).remove();
    let path = format!("leaderboards/{}/me?mode={}", result.game, result.mode);
    let placing = if result.ranked {
        send_promptly("GET", &path, JsValue::NULL).await.and_then(decode::<Placing>).ok()
    } else {
        None
    };
    Fate::Kept(result, placing.map(|it| it.rank))
}

/// Whether it is the run itself that was refused, so that sending it again can never help.
fn is_final(failure: &Failure) -> bool {
    let Failure::Refused(problem) = failure else { return false };
    [404, 409, 413, 422].contains(&problem.status)
        && !["unknown_rules", "game_not_found", "not_found"].contains(&failure.code())
}

/// For each account, the name of the last guest's run that it has said is not its own.
fn declined() -> Slot {
    Slot::new("declined", 1)
}

/// The guests' runs that the account which is signed in has not been asked about.
pub fn unclaimed() -> Vec<String> {
    let Some(owner) = seeds::owner() else { return Vec::new() };
    let last = json::get(&declined().read().unwrap_or_default(), &owner.id)
        .as_string()
        .unwrap_or_default();
    names(GUEST).into_iter().filter(|it| *it > last).collect()
}

/// Answers for them. Those that are declined stay, for whoever signs in next.
pub fn claim(are_mine: bool) {
    let Some(owner) = seeds::owner() else { return };
    let marks = declined().read().unwrap_or_else(|| json::object(&[]));
    for name in unclaimed() {
        if !are_mine {
            json::set(&marks, &owner.id, &name.into());
            declined().write(&marks);
        } else if let Some(run) = slot(&name).read() {
            slot(&name).remove();
            slot(&name.replacen(GUEST, &owner.id, 1)).write(&run);
        }
    }
    flush();
    refresh();
}
