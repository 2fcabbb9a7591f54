//! Rooms and their matches, as state machines that are told the time. Times are milliseconds from any fixed moment.
//!
//! A [`Room`] has a [`Roster`] of seats, and plays one [`Match`] after another. It knows no game: a match is a
//! [`Battle`], a [`WordRace`] or an [`Arena`].

mod answer_sheet;
mod arena;
mod battle;
mod battle_bot;
mod contestant;
mod matches;
mod matchmaker;
pub mod protocol;
mod room;
mod roster;
mod word_race;

pub use arena::Arena;
pub use battle::{BANDS, Battle, WORDS, XP, XP_BATTLES_A_DAY};
pub use matches::{COUNTDOWN_MS, Change, Entrant, Match, Outbox, Phase};
pub use matchmaker::{Matchmaker, Pairing, Wish};
pub use room::{Room, Round, SavedRoom};
pub use roster::{Identity, Member, Roster, SEATS};
pub use word_race::WordRace;
