//! The games. Each has a folder, and a line here.

pub mod blocks;
pub mod garden;
pub mod link;
pub mod words;

use crate::engine::title::Title;

/// The games that the engine runs, in the order of the home page. WordHunter is played against the
/// server.
pub static ALL: [&Title; 3] = [&blocks::TITLE, &link::TITLE, &garden::TITLE];

pub fn named(name: &str) -> Option<&'static Title> {
    ALL.into_iter().find(|it| it.name == name)
}
