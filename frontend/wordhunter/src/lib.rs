//! WordHunter: learning words, and racing to spell them. The server asks the questions and judges the
//! answers.
//!
//! `races` holds what the server has said of battles and rooms. `hunt` plays words on the board.
//! `learner` knows how well each word is known.
//! `context` joins them, and `pages` are given that context. `rooms` is what a room's pages use of all this.

mod app;
mod context;
mod hunt;
mod learner;
mod level;
mod pages;
pub mod progress;
mod races;
pub mod rooms;
mod todays_words;
mod ways;
mod widgets;

pub use app::start;
pub use todays_words::TodaysWords;

/// The game's name in `window.recess`, and the folder of its assets.
pub const NAME: &str = "words";
