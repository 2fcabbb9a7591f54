//! Battles and rooms, as state machines that are told the time. Times are milliseconds from any fixed moment.

mod battle;
mod bot;
mod lane;
mod matchmaker;
pub mod protocol;
mod room;
mod round;

pub use battle::{BANDS, Battle, Side, WORDS, XP, XP_BATTLES_A_DAY};
pub use matchmaker::{Matchmaker, Pairing, Wish};
pub use room::{Identity, Member, ROUNDS, Room, SEATS};
pub use round::{Placing, Round};

/// How long there is between a start and its first word.
const COUNTDOWN_MS: u64 = 3000;
