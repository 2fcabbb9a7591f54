//! Link (连连看): two tiles of a kind clear when a path of at most two turns joins them.
//!
//! Every deal and every shuffle is made by playing it out, so each can be won under its gravity.

mod board;
mod command;
mod config;
mod deal;
mod event;
mod game;
mod gravity;
mod item;
mod level;
mod paths;
mod rulebook;
mod snapshot;
mod state;
pub mod words;

pub use board::{Board, Cell, Pair, Place, Tile};
pub use command::Command;
pub use config::{Config, Mode};
pub use event::{Ending, Event};
pub use gravity::Gravity;
pub use item::Item;
pub use level::{Flaw, Level};
pub use paths::Path;
pub use rulebook::Rulebook;
pub use snapshot::Snapshot;
pub use state::Link;
