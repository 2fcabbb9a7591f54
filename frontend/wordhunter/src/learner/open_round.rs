//! The round of practice that is under way, so that it outlasts a reload.

use platform::json;
use platform::storage::{self, Slot};
use shared::api::NewAttempt;

fn slot() -> Slot {
    Slot::owned("words.round".into(), storage::account_id().as_deref())
}

/// What the round was asked for with. Its `previous` is the round's own id.
pub fn read() -> Option<NewAttempt> {
    slot().read().and_then(json::to_rust)
}

pub fn keep(goal: &NewAttempt) {
    slot().write(&json::from_rust(goal));
}

pub fn forget() {
    slot().remove();
}
