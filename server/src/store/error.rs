//! Why a database operation failed.

use std::error::Error;
use std::io;

use shared::message::{Code, Message};
use tokio_postgres::error::SqlState;

/// SQLite's codes for a full disk, and for failing to write, sync, or grow the log's index.
const CANNOT_WRITE: [i32; 4] = [13, 778, 1034, 4874];
/// Its codes for a primary key and another unique key that is taken.
const TAKEN: [i32; 2] = [1555, 2067];
/// Its codes for damage, and for a file that is no database.
const DAMAGED: [i32; 2] = [11, 26];
/// The classes of PostgreSQL's codes for a lost connection, a lack of resources, and shutting down.
const AWAY: [&str; 3] = ["08", "53", "57"];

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
    /// It cannot be reached for now.
    #[error("{0}")]
    Unavailable(String),
    /// Another row has the same unique key.
    #[error("{0}")]
    Taken(String),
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

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        let (code, cause) =
            (error.sqlite_error().map_or(0, |it| it.extended_code.get()), error.to_string());
        match code {
            _ if CANNOT_WRITE.contains(&code) => Self::DiskFull(cause),
            _ if TAKEN.contains(&code) => Self::Taken(cause),
            _ if DAMAGED.contains(&(code % 256)) || cause == "unsupported file format" => {
                Self::Unusable(format!("it is damaged, or is not Recess's ({cause})"))
            }
            _ => Self::Failed(cause),
        }
    }
}

impl From<tokio_postgres::Error> for StoreError {
    /// The details of an error are left out, since they quote people's data.
    fn from(error: tokio_postgres::Error) -> Self {
        let Some((code, cause)) = error.as_db_error().map(|it| (it.code(), it.message().into()))
        else {
            let cause = error.source().map_or(error.to_string(), |it| format!("{error}: {it}"));
            return Self::Unavailable(cause);
        };
        match *code {
            SqlState::DISK_FULL => Self::DiskFull(cause),
            SqlState::UNIQUE_VIOLATION => Self::Taken(cause),
            _ if AWAY.contains(&&code.code()[..2]) => Self::Unavailable(cause),
            _ => Self::Failed(cause),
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

/// Turns a unique-key violation into this refusal.
pub fn if_taken(refusal: Message) -> impl FnOnce(StoreError) -> StoreError {
    |error| if matches!(error, StoreError::Taken(_)) { refusal.into() } else { error }
}
