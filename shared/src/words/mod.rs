//! The word bank's values, each checked once by parsing it, and the rules of learning them.
//!
//! [`Asker`] makes a [`Question`](crate::api::Question) of a card, [`Asked`] judges the answer, and
//! [`Progress`] says what that does to how well the word is known.

mod asked;
mod asker;
pub mod bank_table;
pub mod challenge;
mod choices;
pub mod deck;
pub mod dictation;
mod difficulty;
mod entry;
pub mod lesson;
pub mod meaning;
pub mod media;
mod portable;
mod progress;
pub mod relations;
mod round;
pub mod spelling;
mod stage;
pub(crate) mod tiles;
mod word;

pub use asked::Asked;
pub use asker::Asker;
pub use difficulty::{Difficulty, LONGEST_BAND};
pub use entry::{Entry, ListName, MAX_GLOSS_CHARS};
pub use portable::PortableList;
pub use progress::{KNOWN, Progress};
pub use round::Round;
pub use stage::{MISS_XP, Stage};
pub use word::Word;
