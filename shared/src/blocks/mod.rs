//! Blocks: falling pieces on a 10×20 field, with SRS rotation, a 7-bag and hold.
//!
//! Rows count from 0 at the top of the visible field, so the hidden rows above it are negative.

mod bag;
mod falling;
mod field;
mod game;
mod piece;
mod score;
mod snapshot;
mod srs;
mod terms;
pub mod tuning;

pub use field::{Field, HEIGHT, Row, WIDTH};
pub use game::Blocks;
pub use piece::{Cell, Facing, Kind, Piece};
pub use score::{Clear, Spin};
pub use snapshot::Snapshot;
pub use srs::{Turn, Turned, turn};
pub use terms::{Command, Config, Ending, Event, Mode};
