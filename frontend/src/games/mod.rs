//! The games. Each has a folder, and a line here.

mod blocks;
pub mod words;

use crate::engine::title::Title;

/// The games that the engine runs, in the order of the home page. WordHunter is played against the
/// server, and has an entry point of its own.
pub static ALL: [&Title; 1] = [&blocks::TITLE];
