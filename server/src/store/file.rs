//! A database as a file: checking it and copying it. Nothing here changes its data.

use std::path::Path;
use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::error::{Result, StoreError};

/// How long to wait for another process, such as an import beside a running server.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) static MIGRATIONS: Migrator = sqlx::migrate!();

/// SQLite's codes for a format or a schema that it cannot read, for damage, and for a file that is no database.
const DAMAGED: [u32; 3] = [1, 11, 26];

/// How a usable database's schema compares with this release's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SchemaState {
    New,
    /// It has only this many of the migrations.
    Older(usize),
    Current,
}

pub(super) async fn read(path: &Path) -> sqlx::Result<SqliteConnection> {
    SqliteConnectOptions::new()
        .filename(path)
        .read_only(true)
        .busy_timeout(BUSY_TIMEOUT)
        .connect()
        .await
}

/// Checks every page of the file. An error gives the reason why it must not be opened.
pub async fn inspect(path: &Path) -> Result<SchemaState> {
    if !path.exists() {
        return Ok(SchemaState::New);
    }
    let mut connection = read(path).await?;
    let schema = examine(&mut connection).await;
    connection.close().await?;
    schema
}

/// Distinguishes a damaged file from a failing disk.
fn unreadable(error: sqlx::Error) -> StoreError {
    let is_damage = |code: u32| DAMAGED.contains(&(code % 256));
    match error.as_database_error() {
        Some(cause) if cause.code().is_some_and(|it| it.parse().is_ok_and(is_damage)) => {
            StoreError::Unusable(format!("it is damaged, or is not Recess's ({})", cause.message()))
        }
        _ => error.into(),
    }
}

async fn examine(connection: &mut SqliteConnection) -> Result<SchemaState> {
    let unusable = |cause: &str| StoreError::Unusable(cause.into());
    let check = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)");
    if check.fetch_one(&mut *connection).await.map_err(unreadable)? != "ok" {
        return Err(unusable("it is damaged"));
    }
    let tables = sqlx::query_scalar::<_, String>("SELECT name FROM sqlite_schema");
    let tables = tables.fetch_all(&mut *connection).await.map_err(unreadable)?;
    if tables.is_empty() {
        return Ok(SchemaState::New);
    } else if !tables.iter().any(|it| it == "_sqlx_migrations") {
        return Err(unusable("it is another program's database"));
    }
    let applied = sqlx::query_scalar("SELECT checksum FROM _sqlx_migrations ORDER BY version");
    let applied: Vec<Vec<u8>> = applied.fetch_all(connection).await.map_err(unreadable)?;
    let known = MIGRATIONS.iter().count();
    match applied.len() {
        _ if applied.iter().zip(MIGRATIONS.iter()).any(|(sum, ours)| *sum != *ours.checksum) => {
            Err(unusable("it is another program's database"))
        }
        count if count > known => Err(unusable("it is from a newer release of Recess")),
        count if count == known => Ok(SchemaState::Current),
        0 => Ok(SchemaState::New),
        count => Ok(SchemaState::Older(count)),
    }
}

/// Writes the database as it stands at one moment into an empty file, while others use it.
pub async fn copy(from: &Path, to: &Path) -> Result<()> {
    let mut connection = read(from).await?;
    if sqlx::query("SELECT 1 FROM sqlite_schema").fetch_optional(&mut connection).await?.is_none() {
        return Err(StoreError::Failed("the database is empty".into()));
    }
    let vacuum = sqlx::query("VACUUM INTO $1").bind(to.to_string_lossy());
    let copied = vacuum.execute(&mut connection).await;
    connection.close().await?;
    Ok(copied.map(drop)?)
}

/// Moves all that is in the log of a database that nobody is using into its file.
pub async fn empty_log(path: &Path) -> Result<()> {
    let mut connection = SqliteConnectOptions::new().filename(path).connect().await?;
    sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut connection).await?;
    Ok(connection.close().await?)
}
