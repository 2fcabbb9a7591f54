//! Connecting to the database, migrating it, and filling a new one.

use std::path::Path;
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::Store;
use super::db::{Access, Db, PostgresUrl, Sql};
use super::error::{Result, StoreError};
use super::schema::{self, SchemaState};
use crate::clock::now_ms;
use crate::limits::Limits;

/// How many of a node's connections to PostgreSQL write.
const WRITERS: usize = 8;

impl Store {
    /// Creates and migrates it as needed.
    pub async fn open(path: &Path) -> Result<Self> {
        migrate_file(path).await?;
        Self::fill(Db::sqlite(path, Access::Read), Db::sqlite(path, Access::Write)).await
    }

    /// Makes and migrates its tables as needed.
    pub async fn connect(url: &PostgresUrl) -> Result<Self> {
        let writer = Db::postgres(url, WRITERS)?;
        schema::migrate(&writer).await?;
        Self::fill(Db::postgres_readers(url)?, writer).await
    }

    async fn fill(readers: Db, writer: Db) -> Result<Self> {
        let add = Sql::new(
            "INSERT INTO instance (id, approval, created_at) VALUES (1, TRUE, $1) ON CONFLICT DO NOTHING",
        );
        add.bind(now_ms()).execute(&writer).await?;
        let (readers, writer) = (Arc::new(readers), Arc::new(writer));
        let store =
            Self { writer, readers, limits: Limits::default(), zone: TimeZone::UTC, _lock: None };
        store.add_built_in_admin().await?;
        store.update_built_in_words().await?;
        store.set_adult_words_aside().await?;
        Ok(store)
    }
}

pub(super) async fn migrate_file(path: &Path) -> Result<()> {
    let migrator = Db::sqlite(path, Access::Migrate);
    schema::migrate(&migrator).await?;
    migrator.close().await;
    Ok(())
}

/// An error gives the reason why the database must not be opened, or cannot be.
pub async fn inspect_postgres(url: &PostgresUrl) -> Result<SchemaState> {
    let db = Db::postgres(url, 1)?;
    let encoding: String = Sql::new("SHOW server_encoding").fetch_one(&db).await?;
    if encoding != "UTF8" {
        return Err(StoreError::Unusable(format!("its encoding is {encoding}, and must be UTF8")));
    }
    // A first copy that failed leaves tables with nothing in them.
    match schema::state(&db).await? {
        SchemaState::Current if !Sql::new("SELECT 1 FROM instance").has_rows(&db).await? => {
            Ok(SchemaState::New)
        }
        state => Ok(state),
    }
}

/// Makes a database that will never get the built-in words, which take a debug build a second to add.
#[cfg(test)]
pub async fn create_without_words(path: &Path) -> Result<()> {
    migrate_file(path).await?;
    let db = Db::sqlite(path, Access::Write);
    let add = Sql::new("INSERT INTO instance (id, created_at, bank_edition) VALUES (1, 0, $1)");
    add.bind(crate::builtin::EDITION).execute(&db).await?;
    db.close().await;
    Ok(())
}
