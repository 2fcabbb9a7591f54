//! All SQL. Each method is a whole transaction, and no sqlx type leaves this module.

mod bank;

use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use sqlx::migrate::MigrateError;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{SqlitePool, SqliteTransaction};

pub use bank::Filing;

/// How long to wait for another process, such as an import beside a running server.
const PATIENCE: Duration = Duration::from_secs(30);
const FILE_NAME: &str = "recess.db";

/// Why the database failed, in one line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self(error.as_database_error().map_or_else(|| error.to_string(), |it| it.message().into()))
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            MigrateError::VersionMissing(_) => Self("its database is from a newer release".into()),
            other => Self(other.to_string()),
        }
    }
}

/// The database. Clones share its connections.
#[derive(Clone)]
pub struct Store {
    /// One connection, so that writers queue here and not on SQLite's lock.
    writer: SqlitePool,
    readers: SqlitePool,
}

impl Store {
    /// Opens the database in `folder`, creating and migrating it as needed.
    pub async fn open(folder: &Path) -> Result<Self, StoreError> {
        let options = SqliteConnectOptions::new()
            .filename(folder.join(FILE_NAME))
            .journal_mode(SqliteJournalMode::Wal)
            .busy_timeout(PATIENCE)
            .synchronous(SqliteSynchronous::Full);
        let writer = SqlitePoolOptions::new()
            .max_connections(1)
            .connect_with(options.clone().create_if_missing(true))
            .await?;
        sqlx::migrate!().run(&writer).await?;
        sqlx::query("INSERT INTO instance (id, created_at) VALUES (1, $1) ON CONFLICT DO NOTHING")
            .bind(now())
            .execute(&writer)
            .await?;
        let readers = SqlitePoolOptions::new().connect_with(options.read_only(true)).await?;
        let store = Self { writer, readers };
        store.seed_bank().await?;
        Ok(store)
    }

    /// Takes the write lock at once: a transaction that asks for it midway is refused, not queued.
    async fn begin(&self) -> sqlx::Result<SqliteTransaction<'static>> {
        self.writer.begin_with("BEGIN IMMEDIATE").await
    }

    /// Succeeds if the database answers a query.
    pub async fn check(&self) -> Result<(), StoreError> {
        sqlx::query("SELECT created_at FROM instance").fetch_one(&self.readers).await?;
        Ok(())
    }

    /// Closes the writer last, which folds the write-ahead log into the database file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
