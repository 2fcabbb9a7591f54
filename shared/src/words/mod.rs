//! The word bank's values, each checked once by parsing it, and the rules of WordHunter.

mod difficulty;
mod entry;
pub mod spelling;
mod stage;
mod word;

pub use difficulty::{Commonness, Difficulty, LONGEST_BAND};
pub use entry::{Entry, ListName, MAX_GLOSS_CHARS};
pub use stage::{MISS_XP, Stage};
pub use word::Word;
