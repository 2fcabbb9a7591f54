//! Checking that the database works, and clearing away what has expired.

use std::time::Duration;

use super::db::Access;
use super::db::{Db, Sql};
use super::error::Result;
use super::{SIGN_IN_LASTS, Store};
use crate::clock::now_ms;

const DAY: Duration = Duration::from_hours(24);
/// Each table, its key, which of its rows go once they are older than `$1`, and how old that is.
const EXPIRED: [(&str, &str, &str, Duration); 7] = [
    ("matches", "id", "expires_at < $1", Duration::ZERO),
    ("tokens", "id", "expires_at < $1", Duration::ZERO),
    ("tickets", "number", "save = '' AND asked_at < $1", SIGN_IN_LASTS),
    // A seed that was begun is kept for a year, since its game may be saved in a browser.
    ("tickets", "number", "issued_at < $1 AND asked_at < $1", DAY.saturating_mul(365)),
    // This is also how long a run of stages remembers its words.
    ("attempts", "id", "created_at < $1", DAY.saturating_mul(30)),
    ("attempts", "id", "user_id IS NULL AND created_at < $1", DAY.saturating_mul(2)),
    // A recording whose word has left its list.
    (
        "clips",
        "list_id, word_id",
        "created_at < $1 AND NOT EXISTS (SELECT 1 FROM list_words AS filed WHERE filed.list_id = clips.list_id AND filed.word_id = clips.word_id)",
        DAY,
    ),
];
/// Rows in one commit, so that other writers get their turn.
const BATCH: u32 = 500;

impl Store {
    /// Succeeds if the database answers a query.
    pub async fn check(&self) -> Result<()> {
        Sql::new("SELECT created_at FROM instance").execute(&self.readers).await?;
        Ok(())
    }

    /// Writes to it. A file is also read afresh, as open connections answer from memory.
    pub async fn probe(&self) -> Result<()> {
        if let Some(file) = self.readers.file() {
            let fresh = Db::sqlite(file, Access::Read);
            Sql::new("SELECT created_at FROM instance").execute(&fresh).await?;
            fresh.close().await;
        }
        Sql::new("UPDATE instance SET probed_at = $1").bind(now_ms()).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn size_in_bytes(&self) -> Result<u64> {
        match self.readers.file() {
            Some(file) => Ok(file.metadata()?.len()),
            None => {
                Sql::new("SELECT pg_database_size(current_database())")
                    .fetch_one(&self.readers)
                    .await
            }
        }
    }

    /// Deletes expired rows, and returns how many.
    pub async fn sweep(&self) -> Result<u64> {
        self.trim_replays().await?;
        let mut total = 0;
        for (table, key, expired, age) in EXPIRED {
            // The test is repeated, since SQLite looks up no key of two columns, and another node may renew a row meanwhile.
            let delete = format!(
                "DELETE FROM {table} WHERE {expired} AND ({key}) IN (SELECT {key} FROM {table} WHERE {expired} LIMIT {BATCH})"
            );
            let before = now_ms() - age.as_millis() as i64;
            let batch = Sql::new(delete).bind(before);
            while let gone @ 1.. = batch.execute(&self.writer).await? {
                total += gone;
            }
        }
        Ok(total)
    }
}
