//! What a player can set.

mod definition;
mod general;
mod store;

pub use definition::{Group, Kind, Range, Setting, Unit};
pub use general::*;
pub use store::{change, watch};
