//! Why a database operation failed.

use std::io;

use shared::message::{Code, Message};
use sqlx::migrate::MigrateError;

/// SQLite's codes for a full disk, and for failing to write, sync, or grow the log's index.
const CANNOT_WRITE: [&str; 4] = ["13", "778", "1034", "4874"];

/// Why a transaction did not happen, in one line.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// It would have broken a rule.
    #[error(transparent)]
    Refused(#[from] Message),
    #[error("{0}")]
    Failed(String),
    /// The file is damaged, or is no database of this release's.
    #[error("{0}")]
    Unusable(String),
    #[error("the disk is full or failing ({0})")]
    DiskFull(String),
}

pub type Result<T> = std::result::Result<T, StoreError>;

impl StoreError {
    /// Something stored cannot be read.
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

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

/// Turns a unique-key violation into this refusal.
pub fn if_taken(refusal: Message) -> impl FnOnce(sqlx::Error) -> StoreError {
    |error| match error.as_database_error() {
        Some(cause) if cause.is_unique_violation() => refusal.into(),
        _ => error.into(),
    }
}
