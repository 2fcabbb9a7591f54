//! The tables that only PostgreSQL has, through which several nodes serve one site.

mod directory;
mod guesses;
mod nodes;
mod rooms;

pub use directory::Directory;
pub use nodes::{LEASE, NewNode, Node, refuse_if_served};
