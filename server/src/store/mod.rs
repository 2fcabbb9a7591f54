//! All SQL. Each method is a whole transaction, and no sqlx type leaves this module.

mod answers;
mod attempts;
mod battles;
mod boards;
mod credit;
mod dailies;
mod draw;
mod file;
mod import;
mod lists;
mod query;
mod quota;
mod rankings;
mod reviews;
mod rounds;
mod runs;
mod search;
mod settings;
mod stats;
mod tickets;
mod tokens;
mod upkeep;
mod users;
mod words;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use shared::message::{Code, Message};
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Connection, SqlitePool, SqliteTransaction};

use crate::limits::Limits;
pub use battles::Finished;
pub use boards::{Boards, Period};
pub use draw::Draw;
pub use file::{Condition, copy, inspect};
pub use import::{Filing, Imported};
pub use lists::ListFilter;
pub use query::Paging;
pub use rankings::{Ranking, UserFilter};
pub use runs::Packed;
pub use search::WordFilter;
pub use tokens::SIGN_IN_LASTS;
pub use users::{Account, Actor, NewUser, UserEdit};

/// How long to wait for another process, such as an import beside a running server.
const PATIENCE: Duration = Duration::from_secs(30);
/// 32 MiB, as SQLite spells it: enough for a large import's indexes to stay in memory.
const WRITER_CACHE: &str = "-32768";
/// SQLite's codes for a full disk, and for failing to write, sync, or grow the log's index.
const CANNOT_WRITE: [&str; 4] = ["13", "778", "1034", "4874"];

static MIGRATIONS: Migrator = sqlx::migrate!();

/// Why a transaction did not happen, in one line.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// It would have broken a rule.
    #[error(transparent)]
    Refused(#[from] Message),
    #[error("{0}")]
    Failed(String),
    #[error("the disk is full or failing ({0})")]
    DiskFull(String),
}

type Result<T> = std::result::Result<T, StoreError>;

impl From<Code> for StoreError {
    fn from(code: Code) -> Self {
        Self::Refused(code.into())
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        let Some(cause) = error.as_database_error() else { return Self::Failed(error.to_string()) };
        match cause.code().is_some_and(|code| CANNOT_WRITE.contains(&&*code)) {
            true => Self::DiskFull(cause.message().into()),
            false => Self::Failed(cause.message().into()),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull => Self::DiskFull(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => error.into(),
            other => Self::Failed(other.to_string()),
        }
    }
}

/// Turns a clash with a unique key into this refusal.
fn if_taken(refusal: Message) -> impl FnOnce(sqlx::Error) -> StoreError {
    |error| match error.as_database_error() {
        Some(cause) if cause.is_unique_violation() => refusal.into(),
        _ => error.into(),
    }
}

/// The database. Clones share its connections.
#[derive(Clone)]
pub struct Store {
    /// One connection, so that writers queue here and not on SQLite's lock.
    writer: SqlitePool,
    readers: SqlitePool,
    limits: Limits,
    /// What keeps a restore away for as long as any clone lives.
    _lock: Option<Arc<File>>,
}

impl Store {
    /// Creates and migrates it as needed.
    pub async fn open(path: &Path) -> Result<Self> {
        let options = SqliteConnectOptions::new()
            .filename(path)
            .journal_mode(SqliteJournalMode::Wal)
            .busy_timeout(PATIENCE)
            .pragma("temp_store", "memory")
            // Without it, macOS leaves a commit in the drive's cache.
            .pragma("fullfsync", "on")
            .synchronous(SqliteSynchronous::Full);
        let writer = SqlitePoolOptions::new()
            .max_connections(1)
            // While one stays open so does the log's index, which a full disk could not make again.
            .idle_timeout(None)
            .max_lifetime(None)
            // SQLite ends a transaction by itself when the disk fills, and sqlx then never sees it end.
            .before_acquire(|it, _| Box::pin(async { Ok(!it.is_in_transaction()) }))
            .connect_with(
                options.clone().create_if_missing(true).pragma("cache_size", WRITER_CACHE),
            )
            .await?;
        MIGRATIONS.run(&writer).await?;
        sqlx::query("INSERT INTO instance (id, created_at) VALUES (1, $1) ON CONFLICT DO NOTHING")
            .bind(now())
            .execute(&writer)
            .await?;
        let readers = SqlitePoolOptions::new().connect_with(options.read_only(true)).await?;
        let store = Self { writer, readers, limits: Limits::default(), _lock: None };
        store.add_built_in_admin().await?;
        store.seed_bank().await?;
        Ok(store)
    }

    pub fn holding(self, lock: File) -> Self {
        Self { _lock: Some(lock.into()), ..self }
    }

    pub fn limited_by(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Takes the write lock at once: a transaction that asks for it midway is refused, not queued.
    async fn begin(&self) -> sqlx::Result<SqliteTransaction<'static>> {
        self.writer.begin_with("BEGIN IMMEDIATE").await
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
