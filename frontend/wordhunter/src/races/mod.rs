//! What the server has said of a battle, or of a room's word race.

pub mod battle;
mod connections;
mod last_report;
pub mod race;
pub mod room;

pub use connections::{Connections, RaceKind};
