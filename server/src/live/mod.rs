//! Who is online, the queues and the rooms: all that the server keeps in memory.
//!
//! Each [`socket`] is a task, and so is each [`room`]. The [`registry`] finds a room by its code, the
//! [`matchmaker`] makes private ones, and the [`recorder`] stores every match that finishes.

mod connection;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod lease;
mod matchmaker;
mod notices;
mod recorder;
mod registry;
pub mod report;
mod room;
mod service;
mod socket;

pub use notices::Notice;
pub use room::Visitor;
pub use service::LiveService;
pub use socket::{MAX_MESSAGE_BYTES, SocketRequest, SocketTarget};
