//! Finished runs and saved games with words, each kept under its owner's name until the server has it.

use std::cell::RefCell;

use js_sys::Date;
use platform::json;
use platform::refresh::refresh;
use platform::storage::{self, Slot};
use platform::url::encode;
use shared::api::{GameStats, Placing, RunResult, Stats, owner_of};
use wasm_bindgen::JsValue;

use super::seeds;
use super::single_flight::SingleFlight;
use crate::{Api, Failure, decode};

const GUEST: &str = "guest";
/// It ends the name of a game that is not over.
const SAVED: &str = ".saved";
/// A guest may never sign in, so their oldest runs are dropped before they crowd out saved games.
const MOST_FOR_GUESTS: usize = 100;

/// What has become of a run.
#[derive(Clone)]
pub enum Delivery {
    /// It was a guest's, or its account is no longer signed in.
    NotSignedIn,
    Sending,
    /// It will be sent later.
    Waiting,
    /// With the account's rank on its board.
    Kept(RunResult, Option<u32>),
    Refused(Failure),
}

pub struct Outbox {
    api: &'static Api,
    adopt: fn(&GameStats),
    sending: SingleFlight,
    /// The run that was last finished on this page, by its name in storage.
    latest: RefCell<Option<(String, Delivery)>>,
}

impl Outbox {
    pub(super) fn new(api: &'static Api, adopt: fn(&GameStats)) -> Self {
        Self { api, adopt, sending: SingleFlight::default(), latest: RefCell::default() }
    }

    /// What has become of the run that was last finished on this page.
    pub fn latest(&self) -> Option<Delivery> {
        self.latest.borrow().as_ref().map(|it| it.1.clone())
    }

    pub fn is_latest_unclaimed(&self) -> bool {
        self.latest.borrow().as_ref().is_some_and(|it| unclaimed_runs().contains(&it.0))
    }

    /// Takes a finished run. `None` is the end of a game that has been counted already.
    pub fn add(&'static self, run: Option<JsValue>) {
        let Some(run) = run else { return *self.latest.borrow_mut() = None };
        let id = json::get(&run, "id").as_string().unwrap_or_default();
        let owner = owner_of(&id).unwrap_or(GUEST);
        let name = new_name(owner, &id);
        slot(&name).write(&run);
        names(GUEST).iter().rev().skip(MOST_FOR_GUESTS).for_each(|it| slot(it).remove());
        let is_mine = seeds::owner().is_some_and(|it| it.id == owner);
        self.latest
            .replace(Some((name, if is_mine { Delivery::Sending } else { Delivery::NotSignedIn })));
        is_mine.then(|| self.flush());
    }

    /// Takes a saved game with words, for the sake of its answers. A guest's are noted on the device.
    pub fn add_save(&'static self, run: &JsValue) {
        let id = json::get(run, "id").as_string().unwrap_or_default();
        if let Some(owner) = owner_of(&id) {
            let end = format!("{id}{SAVED}");
            names(owner).iter().filter(|it| it.ends_with(&end)).for_each(|it| slot(it).remove());
            slot(&new_name(owner, &end)).write(run);
            self.flush();
        }
    }

    /// Says whether the [`unclaimed_runs`] are the account's. If not, they stay for whoever signs in next.
    pub fn claim(&'static self, are_mine: bool) {
        let Some(owner) = seeds::owner() else { return };
        let marks = declined().read_object();
        for name in unclaimed_runs() {
            if !are_mine {
                json::set(&marks, &owner.id, &name.into());
                declined().write(&marks);
            } else if let Some(run) = slot(&name).read() {
                let claimed = name.replacen(GUEST, &owner.id, 1);
                slot(&name).remove();
                slot(&claimed).write(&run);
                self.update_latest(&name, (claimed, Delivery::Sending));
            }
        }
        self.flush();
        refresh();
    }

    /// Does nothing unless `name` is the latest run's.
    fn update_latest(&self, name: &str, update: (String, Delivery)) {
        if let Some(latest) = self.latest.borrow_mut().as_mut().filter(|it| it.0 == name) {
            *latest = update;
        }
        refresh();
    }

    /// Sends the runs of the account that is signed in, and no other's.
    pub(super) fn flush(&'static self) {
        self.sending.run(async move || {
            let Some(owner) = seeds::owner() else { return };
            let names = names(&owner.id);
            // The newest first, since its player is looking at its result. But answers must count in their order.
            let has_words = |name: &&String| {
                slot(name)
                    .read()
                    .is_some_and(|run| json::get(&json::get(&run, "config"), "words").is_object())
            };
            let (with_words, plain): (Vec<_>, Vec<_>) = names.iter().partition(has_words);
            for name in plain.into_iter().rev().chain(with_words) {
                let Some(run) = slot(name).read() else { continue };
                if name.ends_with(SAVED) {
                    let reply = self.api.upload("saves", &run).await;
                    reply.err().is_none_or(|it| is_final(&it)).then(|| slot(name).remove());
                } else {
                    let delivery = self.deliver(name, &run).await;
                    self.update_latest(name, (name.clone(), delivery));
                }
            }
            self.adopt_progress(&owner.username).await;
            (!names.is_empty()).then(|| self.api.reload());
        });
    }

    async fn deliver(&self, name: &str, run: &JsValue) -> Delivery {
        let result: RunResult = match self.api.upload("runs", run).await.and_then(decode) {
            Ok(result) => result,
            Err(failure) if is_final(&failure) => {
                slot(name).remove();
                return Delivery::Refused(failure);
            }
            Err(failure) if failure.code() == "sign_in_needed" => return Delivery::NotSignedIn,
            Err(_) => return Delivery::Waiting,
        };
        slot(name).remove();
        let path = format!("leaderboards/{}/me?mode={}", result.game, result.mode);
        let placing = if result.ranked {
            self.api
                .send_promptly("GET", &path, JsValue::NULL)
                .await
                .and_then(decode::<Placing>)
                .ok()
        } else {
            None
        };
        Delivery::Kept(result, placing.map(|it| it.rank))
    }

    /// Adds what the account has done on other devices to this one's records.
    async fn adopt_progress(&self, username: &str) {
        let path = format!("users/{}/stats", encode(username));
        let reply = self.api.send_promptly("GET", &path, JsValue::NULL).await;
        if seeds::owner().is_some_and(|it| it.username == username) {
            reply
                .and_then(decode)
                .map(|it: Stats| it.games)
                .unwrap_or_default()
                .iter()
                .for_each(self.adopt);
            refresh();
        }
    }
}

fn slot(name: &str) -> Slot {
    Slot::new(name, 1)
}

fn new_name(owner: &str, id: &str) -> String {
    format!("outbox.{owner}.{}.{id}", Date::now() as u64)
}

/// Oldest first.
fn names(owner: &str) -> Vec<String> {
    storage::names(&format!("outbox.{owner}."))
}

pub(super) fn has_runs_to_send() -> bool {
    seeds::owner().is_some_and(|it| !names(&it.id).is_empty())
}

/// The ids of the account's latest runs that are waiting.
pub(super) fn waiting_ids() -> Vec<String> {
    let names = seeds::owner().map(|it| names(&it.id)).unwrap_or_default();
    names.iter().rev().take(20).filter_map(|it| Some(it.splitn(4, '.').nth(3)?.into())).collect()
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
pub fn unclaimed_runs() -> Vec<String> {
    let Some(owner) = seeds::owner() else { return Vec::new() };
    let last = json::get(&declined().read().unwrap_or_default(), &owner.id)
        .as_string()
        .unwrap_or_default();
    names(GUEST).into_iter().filter(|it| *it > last).collect()
}
