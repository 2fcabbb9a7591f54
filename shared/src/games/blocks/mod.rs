//! Blocks: falling pieces on a 10×20 field, with SRS rotation, a 7-bag and hold.
//!
//! Rows count from 0 at the top of the visible field, so the hidden rows above it are negative.

mod bag;
mod command;
mod config;
mod event;
mod falling;
mod field;
mod game;
mod garbage;
mod piece;
mod rulebook;
mod score;
mod snapshot;
mod srs;
mod state;
mod words;

pub use command::Command;
pub use config::{Config, Mode};
pub use event::{Ending, Event};
pub use field::{Block, Field, HEIGHT, Row, WIDTH};
pub use garbage::Garbage;
pub use piece::{Facing, Kind, Piece, Place};
pub use rulebook::Rulebook;
pub use score::{Clear, Spin};
pub use snapshot::Snapshot;
pub use srs::{Turn, Turned, turn};
pub use state::Blocks;
pub use words::{BlocksPrize, BlocksWords};
