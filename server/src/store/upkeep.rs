//! Checking that the database works, and clearing away what has expired.

use std::time::Duration;

use sqlx::{AssertSqlSafe, Connection};

use super::error::Result;
use super::{SIGN_IN_LASTS, Store, file};
use crate::clock::now_ms;

const DAY: Duration = Duration::from_hours(24);
/// Each table, which of its rows go once they are older than `$1`, and how old that is.
const EXPIRED: [(&str, &str, Duration); 7] = [
    ("matches", "expires_at < $1", Duration::ZERO),
    ("tokens", "expires_at < $1", Duration::ZERO),
    ("tickets", "save = '' AND asked_at < $1", SIGN_IN_LASTS),
    // A seed that was begun is kept for a year, since its game may be saved in a browser.
    ("tickets", "issued_at < $1 AND asked_at < $1", DAY.saturating_mul(365)),
    // This is also how long a run of stages remembers its words.
    ("attempts", "created_at < $1", DAY.saturating_mul(30)),
    ("attempts", "user_id IS NULL AND created_at < $1", DAY.saturating_mul(2)),
    // A recording whose word has left its list.
    (
        "clips",
        "created_at < $1 AND NOT EXISTS (SELECT 1 FROM list_words AS filed WHERE filed.list_id = clips.list_id AND filed.word_id = clips.word_id)",
        DAY,
    ),
];
/// Rows in one commit, so that other writers get their turn.
const BATCH: u32 = 500;

impl Store {
    /// Succeeds if the database answers a query.
    pub async fn check(&self) -> Result<()> {
        sqlx::query("SELECT created_at FROM instance").fetch_one(&self.readers).await?;
        Ok(())
    }

    /// Reads the file afresh, as open connections answer from memory, and writes to it.
    pub async fn probe(&self) -> Result<()> {
        let mut fresh = file::read(self.readers.connect_options().get_filename()).await?;
        sqlx::query("SELECT created_at FROM instance").fetch_one(&mut fresh).await?;
        fresh.close().await?;
        sqlx::query("UPDATE instance SET probed_at = $1")
            .bind(now_ms())
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Deletes expired rows, and returns how many.
    pub async fn sweep(&self) -> Result<u64> {
        self.trim_replays().await?;
        let mut total = 0;
        for (table, expired, age) in EXPIRED {
            let delete = format!(
                "DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table} WHERE {expired} LIMIT {BATCH})"
            );
            let before = now_ms() - age.as_millis() as i64;
            let batch = || sqlx::query(AssertSqlSafe(&*delete)).bind(before).execute(&self.writer);
            while let gone @ 1.. = batch().await?.rows_affected() {
                total += gone;
            }
        }
        Ok(total)
    }
}
