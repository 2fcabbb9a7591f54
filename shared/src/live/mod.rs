//! Battles, as state machines that are told the time. Times are milliseconds from any fixed moment.

mod battle;
mod bot;
mod lane;
mod matchmaker;
pub mod protocol;

pub use battle::{BANDS, Battle, Side, WORDS, XP, XP_BATTLES_A_DAY};
pub use matchmaker::{Matchmaker, Pairing, Wish};
