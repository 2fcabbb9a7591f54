//! The games. Each has a folder, and a line here.

mod blocks;

use crate::engine::title::Title;

/// Every game, in the order of the home page.
pub static ALL: [&Title; 1] = [&blocks::TITLE];
