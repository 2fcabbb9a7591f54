//! Connecting to the database, migrating it, and filling a new one.

use std::path::Path;

use jiff::tz::TimeZone;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection};

use super::Store;
use super::error::Result;
use super::file::{BUSY_TIMEOUT, MIGRATIONS};
use crate::clock::now_ms;
use crate::limits::Limits;

/// 32 MiB, as SQLite spells it: enough for a large import's indexes to stay in memory.
const WRITER_CACHE: &str = "-32768";

impl Store {
    /// Creates and migrates it as needed.
    pub async fn open(path: &Path) -> Result<Self> {
        let options = SqliteConnectOptions::new()
            .filename(path)
            .journal_mode(SqliteJournalMode::Wal)
            .busy_timeout(BUSY_TIMEOUT)
            .pragma("temp_store", "memory")
            // Without it, macOS leaves a commit in the drive's cache.
            .pragma("fullfsync", "on")
            .synchronous(SqliteSynchronous::Full);
        // With foreign keys on, a migration that copies a table would delete all that refers to it.
        let mut migrator =
            options.clone().create_if_missing(true).foreign_keys(false).connect().await?;
        MIGRATIONS.run(&mut migrator).await?;
        let writer = SqlitePoolOptions::new()
            .max_connections(1)
            // An open connection keeps the log's index file, which could not be created again on a
            // full disk.
            .idle_timeout(None)
            .max_lifetime(None)
            // SQLite ends a transaction by itself when the disk fills, and sqlx then never sees it end.
            .before_acquire(|it, _| Box::pin(async { Ok(!it.is_in_transaction()) }))
            .connect_with(options.clone().pragma("cache_size", WRITER_CACHE))
            .await?;
        migrator.close().await?;
        sqlx::query("INSERT INTO instance (id, approval, created_at) VALUES (1, TRUE, $1) ON CONFLICT DO NOTHING")
            .bind(now_ms())
            .execute(&writer)
            .await?;
        let readers = SqlitePoolOptions::new().connect_with(options.read_only(true)).await?;
        let store =
            Self { writer, readers, limits: Limits::default(), zone: TimeZone::UTC, _lock: None };
        store.add_built_in_admin().await?;
        store.update_built_in_words().await?;
        store.set_adult_words_aside().await?;
        Ok(store)
    }
}

/// Makes a database that will never get the built-in words, which take a debug build a second to add.
#[cfg(test)]
pub async fn create_without_words(path: &Path) -> Result<()> {
    let options = SqliteConnectOptions::new().filename(path).create_if_missing(true);
    let mut connection = options.foreign_keys(false).connect().await?;
    MIGRATIONS.run(&mut connection).await?;
    sqlx::query("INSERT INTO instance (id, created_at, bank_edition) VALUES (1, 0, $1)")
        .bind(crate::builtin::EDITION)
        .execute(&mut connection)
        .await?;
    Ok(connection.close().await?)
}
