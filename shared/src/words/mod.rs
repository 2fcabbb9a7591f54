//! The word bank's values, each checked once by parsing it.

mod difficulty;
mod entry;
mod word;

pub use difficulty::{Commonness, Difficulty, LONGEST_BAND};
pub use entry::{Entry, ListName, MAX_GLOSS_CHARS};
pub use word::Word;
