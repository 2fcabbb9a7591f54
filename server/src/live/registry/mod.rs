//! Finding a room by its code: in this node's `table`, or `elsewhere`.

mod elsewhere;
mod table;

pub use table::Registry;
