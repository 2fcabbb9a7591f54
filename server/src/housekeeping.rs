//! What a server does by itself: the daily backup, and sweeping.

use std::time::Duration;

use jiff::tz::TimeZone;
use tracing::{error, info};

use crate::calendar;
use crate::folder::Folder;
use crate::store::Store;

/// Often, since a laptop may be open for only one lesson, and its timers stop while it sleeps.
const EVERY: Duration = Duration::from_mins(10);
/// The day's backup is made again when it is this old, so that it ends up with the whole day's work.
const BACKUP_STANDS: Duration = Duration::from_hours(1);

pub struct Housekeeper {
    pub store: Store,
    pub folder: Folder,
    pub zone: TimeZone,
}

impl Housekeeper {
    /// Starts at once. What fails is tried again the next time.
    pub async fn run(&self) {
        loop {
            match self.store.sweep().await {
                Ok(0) => {}
                Ok(rows) => info!(rows, "swept"),
                Err(cause) => error!(%cause, "sweeping failed"),
            }
            self.back_up(BACKUP_STANDS).await;
            tokio::time::sleep(EVERY).await;
        }
    }

    /// For when nothing more will be written.
    pub async fn lock_up(&self) {
        self.back_up(Duration::ZERO).await;
        self.store.close().await;
    }

    async fn back_up(&self, fresh: Duration) {
        match self.folder.back_up_daily(calendar::today(&self.zone), fresh).await {
            Ok(false) => {}
            Ok(true) => info!("made the daily backup"),
            Err(cause) => error!(%cause, "the daily backup failed"),
        }
    }
}
