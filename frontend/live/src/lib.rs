//! Playing with others, for every game: the socket, what the server has said of a room, and the player of a match.
//!
//! A [`RoomClient`] gets the same messages from any of three sources: a server's room, a room of bots that runs in
//! this page, or a stored match. So the pages above it need not know which they show.

mod arena;
mod bots;
mod client;
pub mod guest;
mod playback;
mod room_state;
pub mod socket;
pub mod styles;

pub use arena::{ArenaGame, ArenaView, MatchPhase, module};
pub use client::RoomClient;
pub use playback::Playback;
pub use room_state::RoomState;
