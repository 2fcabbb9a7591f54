//! An SQLite database as a file: checking it and copying it. Nothing here changes its data.

use std::path::Path;

use super::db::{Access, Db, Sql};
use super::error::{Result, StoreError};
use super::schema::{self, SchemaState};

/// Checks every page of the file. An error gives the reason why it must not be opened.
pub async fn inspect(path: &Path) -> Result<SchemaState> {
    if !path.exists() {
        return Ok(SchemaState::New);
    }
    let db = Db::sqlite(path, Access::Read);
    let schema = match Sql::new("PRAGMA quick_check(1)").fetch_one::<String>(&db).await {
        Ok(verdict) if verdict == "ok" => schema::state(&db).await,
        Ok(_) => Err(StoreError::Unusable("it is damaged".into())),
        Err(error) => Err(error),
    };
    db.close().await;
    schema
}

/// Writes the database as it stands at one moment into an empty file, while others use it.
pub async fn copy(from: &Path, to: &Path) -> Result<()> {
    let db = Db::sqlite(from, Access::Read);
    if schema::tables(&db).await?.is_empty() {
        return Err(StoreError::Failed("the database is empty".into()));
    }
    Sql::new("VACUUM INTO $1").bind(&*to.to_string_lossy()).execute(&db).await?;
    db.close().await;
    Ok(())
}

/// Moves all that is in the log of a database that nobody is using into its file.
pub async fn empty_log(path: &Path) -> Result<()> {
    let db = Db::sqlite(path, Access::Write);
    Sql::new("PRAGMA wal_checkpoint(TRUNCATE)").execute(&db).await?;
    db.close().await;
    Ok(())
}
