//! Periodic work: the daily backup, and deleting expired rows.

use std::time::Duration;

use jiff::tz::TimeZone;
use tracing::{error, info};

use crate::cluster::Cluster;
use crate::storage::Storage;
use crate::store::Store;
use crate::{backup, calendar, clock};

/// This is short, since a laptop may be open for only one lesson, and its timers stop while it
/// sleeps.
const INTERVAL: Duration = Duration::from_mins(10);
/// The day's backup is made again when it is this old, so that it ends up with the whole day's work.
const MAX_BACKUP_AGE: Duration = Duration::from_hours(1);

pub struct Housekeeper {
    pub store: Store,
    pub storage: Storage,
    pub cluster: Cluster,
    pub zone: TimeZone,
}

impl Housekeeper {
    /// Runs for ever, on the leader, starting at once. Work that fails is tried again in the next round.
    pub async fn run(&self) {
        loop {
            self.cluster.wait_to_lead().await;
            if let Some(membership) = self.cluster.membership()
                && let Err(cause) = membership.directory.sweep(clock::now_ms()).await
            {
                error!(%cause, "sweeping failed");
            }
            match self.store.sweep().await {
                Ok(0) => {}
                Ok(rows) => info!(rows, "swept"),
                Err(cause) => error!(%cause, "sweeping failed"),
            }
            if let Err(cause) = self.store.unseal_tests().await {
                error!(%cause, "closing tests failed");
            }
            self.back_up(MAX_BACKUP_AGE).await;
            clock::sleep(INTERVAL).await;
        }
    }

    /// Closes the database, after a last backup if the whole site is stopping. Call it after the last write.
    pub async fn shut_down(&self) {
        if self.cluster.membership().is_none() {
            self.back_up(Duration::ZERO).await;
        }
        self.store.close().await;
    }

    async fn back_up(&self, max_age: Duration) {
        match backup::daily(&self.storage, calendar::today(&self.zone), max_age).await {
            Ok(false) => {}
            Ok(true) => info!("made the daily backup"),
            Err(cause) => error!(%cause, "the daily backup failed"),
        }
    }
}
