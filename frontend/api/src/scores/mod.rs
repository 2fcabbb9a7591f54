//! A device's side of keeping scores: the seeds that it holds, and the runs and saves that it has yet to send.
//!
//! Nothing here makes a game wait, and all of it works without the server for as long as it must.

mod outbox;
pub mod seeds;
mod single_flight;
mod sync;

pub use outbox::{Delivery, Outbox, unclaimed_runs};
pub use sync::{DeviceGames, Scores};
