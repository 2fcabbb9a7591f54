//! The real binary on a free port, and the clients that tests call it with.

mod app;
pub mod class;
mod client;
pub mod postgres;
mod pulse;
mod raw_connection;
mod room;
pub mod runs;
mod sandbox;
mod server;
mod socket;
mod waiting;
pub mod walk;

pub use app::TestApp;
pub use client::{Client, PASSWORD, Reply};
pub use sandbox::{PAGE, SCRIPT, Sandbox, refusal};
pub use server::Server;
pub use socket::Socket;
pub use waiting::eventually;

/// How many words a new server has.
pub const BUILT_IN_WORDS: usize = 10_222;
pub use room::{Room, final_standings, join};
