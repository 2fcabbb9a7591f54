//! Words in a game: a layer that asks questions between the game's own steps.
//!
//! A run with words carries a [`Deck`](crate::api::Deck) in its config, and its answers are commands in its log.
//! A game supplies only its [`WordRules`]: when to ask, and what a right answer earns. [`WithWords`] does the rest.
//! Word Link is all questions, so it is a game of its own, which keeps the same [`Answers`].

mod answers;
mod dealer;
mod layer;
mod open_question;
mod rules;

pub use answers::{Answers, Config, Tally, WordGame};
pub use dealer::Dealer;
pub use layer::{Snapshot, WithWords};
pub use open_question::{OpenQuestion, Verdict};
pub use rules::{Command, Event, WordRules};
