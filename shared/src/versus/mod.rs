//! Blocks, Link and Garden against other players.
//!
//! Each player's game runs on their own device, with no waiting. The device sends its commands in
//! [`Batch`]es, and the server plays them on its own [`Seat`]. What crosses between players is a command that
//! the server issues, and that goes into its receiver's log, so each log replays alone.
//!
//! The server never accuses a device. It drops what is not possible, and plays on for a seat that is
//! late. The device's [`Prediction`] then finds that the server's log differs, and takes that one.

mod blocks;
mod garden;
mod link;
mod prediction;
mod rules;
mod seat;
mod words;

pub use prediction::Prediction;
pub use rules::{Contest, Versus};
pub use seat::{Batch, Seat};
