//! What a server does by itself: the daily backup, and sweeping.

use std::time::Duration;

use jiff::tz::TimeZone;
use tracing::{error, info};

use crate::calendar;
use crate::folder::Folder;
use crate::store::Store;

/// Often, since a laptop may be open for only one lesson, and its timers stop while it sleeps.
const EVERY: Duration = Duration::from_mins(10);

/// Starts at once. What fails is tried again the next time.
pub async fn run(store: Store, folder: Folder, zone: TimeZone) {
    loop {
        match store.sweep().await {
            Ok(0) => {}
            Ok(rows) => info!(rows, "swept"),
            Err(cause) => error!(%cause, "sweeping failed"),
        }
        match folder.back_up_daily(calendar::today(&zone)).await {
            Ok(false) => {}
            Ok(true) => info!("made the daily backup"),
            Err(cause) => error!(%cause, "the daily backup failed"),
        }
        tokio::time::sleep(EVERY).await;
    }
}
