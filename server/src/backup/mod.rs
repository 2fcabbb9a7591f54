//! Making and restoring backups. A backup gets its name only once it is complete.

mod create;
mod partial;
mod restore;
mod snapshot;

pub use create::{daily, dated_path, snapshot, to_file};
pub use restore::restore;
