//! What a room's pages use of WordHunter: the board for a word race, the form for its rules, and its words afterwards.

mod board;
mod results;
mod setup;
mod word_chooser;

pub use board::WordBoard;
pub use results::{answers, hardest, own_answers};
pub use setup::{Setup, is_changing_list, list_name, return_to_form, summary};
pub use word_chooser::WordChooser;
