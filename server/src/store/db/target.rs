//! Where a statement runs: on any connection of a pool, or in a transaction.

use std::ops::Deref;
use std::path::Path;

use super::postgres::{self, PostgresUrl};
use super::scope::Scope;
use super::sqlite::{self, Access};
use super::statement::{Outcome, Statement};
use crate::store::error::Result;

/// A pool, in which each statement is a transaction of its own, or else one transaction.
pub struct Db(Target);

enum Target {
    SqlitePool(sqlite::Pool),
    Sqlite(sqlite::Lease),
    PostgresPool(postgres::Pool),
    Postgres(Box<postgres::Lease>),
}

/// Dropping it undoes it. Commit even one that wrote nothing before telling anyone what it read, since on SQLite it may
/// have read what is not yet on disk.
pub struct Transaction(Db);

impl Db {
    pub fn sqlite(path: &Path, access: Access) -> Self {
        Self(Target::SqlitePool(sqlite::Pool::new(path, access)))
    }

    pub fn postgres(url: &PostgresUrl, connections: usize) -> Result<Self> {
        Ok(Self(Target::PostgresPool(postgres::Pool::new(url, connections)?)))
    }

    pub fn postgres_readers(url: &PostgresUrl) -> Result<Self> {
        Ok(Self(Target::PostgresPool(postgres::Pool::for_reading(url)?)))
    }

    pub fn is_postgres(&self) -> bool {
        matches!(self.0, Target::PostgresPool(_) | Target::Postgres(_))
    }

    /// The file of an SQLite pool.
    pub fn file(&self) -> Option<&Path> {
        if let Target::SqlitePool(pool) = &self.0 { Some(pool.path()) } else { None }
    }

    /// What ends a `SELECT` whose rows nobody else may change until the transaction is over.
    pub fn row_lock(&self) -> &'static str {
        if self.is_postgres() { " FOR NO KEY UPDATE" } else { "" }
    }

    pub async fn begin(&self, scope: Scope<'_>) -> Result<Transaction> {
        Ok(Transaction(Self(match &self.0 {
            Target::SqlitePool(pool) => Target::Sqlite(Box::pin(pool.begin(scope)).await?),
            Target::PostgresPool(pool) => {
                Target::Postgres(Box::pin(pool.begin(scope)).await?.into())
            }
            _ => unreachable!("transactions do not nest"),
        })))
    }

    /// The future is boxed, so that those of its many callers stay small.
    pub(super) fn run(
        &self,
        statement: &Statement,
    ) -> impl Future<Output = Result<Outcome>> + Send {
        // The values are not in the text, and so stay out of the log.
        tracing::trace!(statement = statement.text, "running");
        Box::pin(async move {
            match &self.0 {
                Target::SqlitePool(pool) => pool.lend().await?.run(statement).await,
                Target::Sqlite(lease) => lease.run(statement).await,
                Target::PostgresPool(pool) => pool.lend().await?.run(statement).await,
                Target::Postgres(lease) => lease.run(statement).await,
            }
        })
    }

    pub async fn close(&self) {
        match &self.0 {
            Target::SqlitePool(pool) => pool.close().await,
            Target::PostgresPool(pool) => pool.close(),
            _ => {}
        }
    }
}

impl Transaction {
    /// Runs several statements that have no parameters.
    pub async fn run_script(&self, script: &str) -> Result<()> {
        match &self.0.0 {
            Target::Sqlite(lease) => lease.run_script(script.into()).await,
            Target::Postgres(lease) => lease.run_script(script).await,
            _ => unreachable!("a transaction has one connection"),
        }
    }

    /// Returns once it is on disk.
    pub async fn commit(self) -> Result<()> {
        match self.0.0 {
            Target::Sqlite(lease) => lease.commit().await,
            Target::Postgres(lease) => lease.commit().await,
            _ => unreachable!("a transaction has one connection"),
        }
    }
}

impl Deref for Transaction {
    type Target = Db;

    fn deref(&self) -> &Db {
        &self.0
    }
}
