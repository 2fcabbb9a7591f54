//! What a room's pages use of WordHunter: the board for a word race, the form for its rules, and its words afterwards.

mod board;
mod results;
mod setup;
mod word_chooser;

pub use board::WordBoard;
pub use results::{answers, hardest, own_answers};
pub use setup::{Setup, list_name, summary};
pub use word_chooser::WordChooser;
