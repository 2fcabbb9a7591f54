//! The seeds that this device holds for ranked runs, and whose they are.

use gloo::utils::window;
use platform::{json, random, storage};
use shared::api::{SeedOwner, Seeds, Ticket};

pub(super) fn held() -> Seeds {
    storage::account_slot().read().and_then(json::to_rust).unwrap_or_default()
}

pub(super) fn hold(seeds: &Seeds) {
    storage::account_slot().write(&json::from_rust(seeds));
}

/// The account that was signed in when the server last answered.
pub fn owner() -> Option<SeedOwner> {
    held().owner
}

/// An id for a run with no ticket, which says whose it is.
pub fn new_id() -> String {
    let owner = owner().map(|it| it.id + ".").unwrap_or_default();
    owner + &random::hex(2)
}

/// Uses up a seed, if there is one and the device is online.
pub fn take() -> Option<Ticket> {
    let mut seeds = held();
    let ticket = seeds.items.pop_if(|_| window().navigator().on_line())?;
    hold(&seeds);
    Some(ticket)
}
