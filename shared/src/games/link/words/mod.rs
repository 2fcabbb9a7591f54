//! Word Link (单词连连看): a pair is a word and its meaning, or its sound and its spelling.
//!
//! Nothing falls, and each tile has one partner. So clearing a pair only ever opens paths, and a board that was
//! dealt to be won can be won in any order.

mod game;
mod sheet;

pub use game::{Event, Options, Snapshot, WordLink};
pub use sheet::{Face, Sheet};
