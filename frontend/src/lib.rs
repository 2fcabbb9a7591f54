//! The arcade's pages and a game's page, on top of the crates in this folder.
//!
//! Yew cannot load code lazily, so each game, the arcade around them, WordHunter, rooms, classes, sharing and
//! `/admin` are entry points of their own, in `src/bin`: wasm files with only the code that they reach.

mod arcade;
mod back;
mod boards;
mod context;
mod daily;
mod game;
mod guest_runs;
mod pages;
mod room;
mod transport;

pub use arcade::start_arcade;
pub use game::start_game;
pub use room::start_rooms;
