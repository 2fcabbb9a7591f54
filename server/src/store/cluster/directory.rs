//! The connections on which a node keeps in touch.

use std::sync::Arc;

use crate::store::db::{Db, PostgresUrl};
use crate::store::error::Result;

/// Which nodes there are, and which has each room. Clones share its connections.
#[derive(Clone)]
pub struct Directory {
    /// A connection of its own, so that a busy node is not taken for a dead one.
    pub(super) heartbeat: Arc<Db>,
    /// Likewise, so that a burst of sign-ins delays no room.
    pub(super) guesses: Arc<Db>,
    pub(super) db: Arc<Db>,
}

impl Directory {
    pub fn new(url: &PostgresUrl) -> Result<Self> {
        Ok(Self {
            heartbeat: Db::postgres(url, 1)?.into(),
            guesses: Db::postgres(url, 2)?.into(),
            db: Db::postgres(url, 3)?.into(),
        })
    }
}
