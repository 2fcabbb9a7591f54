//! One room: a task that owns its [`Room`](shared::live::Room) and its sockets, and takes jobs one at a time.

mod handle;
mod hosting;
mod names;
mod rounds;
mod saved;
mod sockets;
mod task;
#[cfg(test)]
mod tests;

pub use handle::RoomHandle;
pub use task::{RoomKind, RoomTask, Visitor};
