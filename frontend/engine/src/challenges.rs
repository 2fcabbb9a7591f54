//! How a game's page and the pages of `/share` and `/challenge` hand a challenge to each other.
//!
//! A challenge is a run without its inputs, and what the sender got, as their result showed it: a `figure`, and the
//! number of the string that is its `label`.

use platform::storage::Slot;

/// In a game's address, it starts the challenge that was received.
pub const FRAGMENT: &str = "challenge";

/// The game that the player has just finished, and wants to send.
pub fn to_send() -> Slot {
    Slot::new("challenge.out", 1)
}

/// The challenge that the player has taken up.
pub fn received() -> Slot {
    Slot::new("challenge.in", 1)
}
