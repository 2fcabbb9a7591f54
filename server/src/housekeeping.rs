//! Periodic work: the daily backup, and deleting expired rows.

use std::time::Duration;

use jiff::tz::TimeZone;
use tracing::{error, info};

use crate::folder::Folder;
use crate::store::Store;
use crate::{backup, calendar, clock};

/// This is short, since a laptop may be open for only one lesson, and its timers stop while it
/// sleeps.
const INTERVAL: Duration = Duration::from_mins(10);
/// The day's backup is made again when it is this old, so that it ends up with the whole day's work.
const MAX_BACKUP_AGE: Duration = Duration::from_hours(1);

pub struct Housekeeper {
    pub store: Store,
    pub folder: Folder,
    pub zone: TimeZone,
}

impl Housekeeper {
    /// Runs for ever, starting at once. Work that fails is tried again in the next round.
    pub async fn run(&self) {
        loop {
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

    /// Makes a last backup and closes the database. Call it after the last write.
    pub async fn shut_down(&self) {
        self.back_up(Duration::ZERO).await;
        self.store.close().await;
    }

    async fn back_up(&self, max_age: Duration) {
        match backup::daily(&self.folder, calendar::today(&self.zone), max_age).await {
            Ok(false) => {}
            Ok(true) => info!("made the daily backup"),
            Err(cause) => error!(%cause, "the daily backup failed"),
        }
    }
}
