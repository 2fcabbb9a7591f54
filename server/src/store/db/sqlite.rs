//! SQLite: opening a file, lending its connections, and running statements on them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use deadpool::managed::{self, Metrics, Object, PoolError, QueueMode, RecycleResult};
use rusqlite::OpenFlags;
use rusqlite::config::DbConfig;
use rusqlite::types::ValueRef;

use super::group::Connection;
use super::lane::{self, Place};
use super::scope::Scope;
use super::statement::{Outcome, Statement};
use super::value::{Kind, Value};
use crate::store::error::{Result, StoreError};

/// How long to wait for another process, such as an import beside a running server.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);
const STATEMENTS_KEPT: usize = 100;

/// Without `fullfsync`, macOS leaves a commit in the drive's cache. The cache of 32 MiB holds a large import's indexes.
const FOR_WRITING: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA temp_store = MEMORY; PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 4000;";

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    /// There is one connection, so that writers queue here and not on SQLite's lock. It stays open, which keeps the
    /// log's index file: that could not be created again on a full disk.
    Write,
    /// Creates the file if need be. Foreign keys are off, or copying a table would delete all that refers to it.
    Migrate,
}

struct Opener(PathBuf, Access);

impl managed::Manager for Opener {
    type Type = Connection;
    type Error = StoreError;

    async fn create(&self) -> Result<Connection> {
        let (path, access) = (self.0.clone(), self.1);
        in_background(move || open(&path, access)).await
    }

    async fn recycle(&self, _: &mut Connection, _: &Metrics) -> RecycleResult<StoreError> {
        Ok(())
    }
}

fn open(path: &Path, access: Access) -> Result<Connection> {
    let (flags, pragmas) = match access {
        Access::Read => (OpenFlags::SQLITE_OPEN_READ_ONLY, "PRAGMA temp_store = MEMORY".into()),
        Access::Write => {
            (OpenFlags::SQLITE_OPEN_READ_WRITE, format!("{FOR_WRITING} PRAGMA foreign_keys = ON"))
        }
        Access::Migrate => (
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE,
            format!("{FOR_WRITING} PRAGMA foreign_keys = OFF"),
        ),
    };
    let sqlite =
        rusqlite::Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    sqlite.busy_timeout(BUSY_TIMEOUT)?;
    sqlite.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
    // Otherwise some statements are planned again for each new value.
    sqlite.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    sqlite.execute_batch(&pragmas)?;
    Ok(Connection::new(sqlite))
}

async fn in_background<T: Send + 'static>(
    job: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(job).await.map_err(StoreError::damaged)?
}

/// Connections are opened as they are needed, and lent in the order in which they were asked for.
#[derive(Clone)]
pub struct Pool(managed::Pool<Opener>);

impl Pool {
    pub fn new(path: &Path, access: Access) -> Self {
        let size = if access == Access::Read { lane::READERS } else { 1 };
        let pool = managed::Pool::builder(Opener(path.into(), access)).max_size(size);
        // The one that was used last has the warmest cache, and the others' stay empty.
        Self(pool.queue_mode(QueueMode::Lifo).build().expect("it has no timeouts"))
    }

    pub fn path(&self) -> &Path {
        &self.0.manager().0
    }

    /// A connection that is in no transaction.
    pub async fn lend(&self) -> Result<Lease> {
        let lease = self.lend_as_it_is().await?;
        if self.0.manager().1 != Access::Read {
            lease
                .in_background(|it| {
                    let _: () = it.commit_group();
                    Ok(())
                })
                .await?;
        }
        Ok(lease)
    }

    async fn lend_as_it_is(&self) -> Result<Lease> {
        let is_reader = self.0.manager().1 == Access::Read;
        let _place = if is_reader { lane::wait_for_place().await } else { None };
        let connection = self.0.get().await.map_err(|error| match error {
            PoolError::Backend(error) => error,
            _ => StoreError::Unavailable("it has been closed".into()),
        })?;
        Ok(Lease {
            loan: Arc::new(Loan { connection: connection.into(), _place }),
            is_member: false,
        })
    }

    pub async fn begin(&self, scope: Scope<'_>) -> Result<Lease> {
        let mut lease = self.lend_as_it_is().await?;
        match scope {
            Scope::Reading => lease.lock().run("BEGIN")?,
            Scope::Play(_) => {
                if !lease.lock().has_open_group() {
                    let pool = self.clone();
                    // The commit queues behind the writers that are waiting by then, so they are the group.
                    let commit_later =
                        |()| drop(tokio::spawn(async move { pool.lend().await.ok().map(drop) }));
                    lease.in_background(|it| it.open_group().map(commit_later)).await?;
                }
                lease.lock().begin_member()?;
                lease.is_member = true;
            }
            _ => lease.in_background(Connection::begin_writing).await?,
        }
        Ok(lease)
    }

    /// The last connection to close folds the write-ahead log into the database file.
    pub async fn close(&self) {
        let is_writing = self.0.manager().1 != Access::Read && self.0.status().size > 0;
        let writer = if is_writing { self.lend().await.ok() } else { None };
        let pool = self.0.clone();
        let _ = in_background(move || Ok((pool.close(), drop(writer)))).await;
    }
}

/// A job in the background shares it, since that goes on if its caller gives up.
struct Loan {
    connection: Mutex<Object<Opener>>,
    _place: Place,
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.connection.get_mut().unwrap_or_else(PoisonError::into_inner).undo_unfinished();
    }
}

/// A connection that has been lent. Dropping it undoes whatever has not been committed.
#[derive(Clone)]
pub struct Lease {
    loan: Arc<Loan>,
    /// A member's statements take microseconds, which is less than handing them to another thread would.
    is_member: bool,
}

impl Lease {
    pub async fn run(&self, statement: &Statement) -> Result<Outcome> {
        if self.is_member || statement.is_lookup {
            return run(&self.lock(), statement);
        }
        let statement = statement.clone();
        self.in_background(move |it| run(it, &statement)).await
    }

    pub async fn run_script(&self, script: String) -> Result<()> {
        self.in_background(move |it| Ok(it.sqlite.execute_batch(&script)?)).await
    }

    pub async fn commit(self) -> Result<()> {
        if !self.is_member {
            return self.in_background(|it| it.run("COMMIT")).await;
        }
        let outcome = self.lock().finish_member()?;
        drop(self);
        outcome.await.map_err(StoreError::damaged)?
    }

    fn lock(&self) -> MutexGuard<'_, Object<Opener>> {
        self.loan.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn in_background<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let lease = self.clone();
        in_background(move || job(&mut lease.lock())).await
    }
}

fn run(
    Connection { sqlite, .. }: &Connection,
    Statement { text, values, .. }: &Statement,
) -> Result<Outcome> {
    let mut prepared = sqlite.prepare_cached(text)?;
    // To SQLite, `$2` is only a name, and parameters are numbered as they first appear.
    for index in 1..=prepared.parameter_count() {
        let number = prepared.parameter_name(index).and_then(|it| it[1..].parse::<usize>().ok());
        let value = number.and_then(|it| values.get(it - 1));
        let value = value.ok_or_else(|| StoreError::damaged("a parameter has no value"))?;
        prepared.raw_bind_parameter(index, to_sqlite(value))?;
    }
    let (columns, mut rows) =
        (Vec::from_iter(prepared.column_names().map(String::from)), Vec::new());
    let mut found = prepared.raw_query();
    while let Some(row) = found.next()? {
        rows.push((0..columns.len()).map(|it| from_sqlite(row.get_ref_unwrap(it))).collect());
    }
    Ok(Outcome { columns, rows, changed: sqlite.changes() })
}

fn to_sqlite(value: &Value) -> ValueRef<'_> {
    match value {
        Value::Null(_) => ValueRef::Null,
        Value::Bool(it) => ValueRef::Integer((*it).into()),
        Value::Int(it) => ValueRef::Integer(*it),
        Value::Real(it) => ValueRef::Real(*it),
        Value::Text(it) => ValueRef::Text(it.as_bytes()),
        Value::Blob(it) => ValueRef::Blob(it),
    }
}

fn from_sqlite(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Null => Value::Null(Kind::Text),
        ValueRef::Integer(it) => Value::Int(it),
        ValueRef::Real(it) => Value::Real(it),
        ValueRef::Text(it) => Value::Text(String::from_utf8_lossy(it).into()),
        ValueRef::Blob(it) => Value::Blob(it.into()),
    }
}
