//! A database as a file: looking it over, and copying it. Neither changes it.

use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::{MIGRATIONS, PATIENCE, Result, StoreError};

/// How a database that can be opened stands to this release.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    New,
    /// With this many migrations.
    Older(usize),
    Current,
}

pub(super) async fn read(path: &Path) -> sqlx::Result<SqliteConnection> {
    SqliteConnectOptions::new()
        .filename(path)
        .read_only(true)
        .busy_timeout(PATIENCE)
        .connect()
        .await
}

/// Reads every page. The error is the reason not to open it.
pub async fn inspect(path: &Path) -> Result<Condition> {
    if !path.exists() {
        return Ok(Condition::New);
    }
    let mut connection = read(path).await?;
    let condition = examine(&mut connection).await;
    connection.close().await?;
    condition
}

async fn examine(connection: &mut SqliteConnection) -> Result<Condition> {
    let unfit = |cause: &str| StoreError::Failed(cause.into());
    let check = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)");
    match check.fetch_one(&mut *connection).await.map_err(StoreError::from) {
        Ok(verdict) if verdict == "ok" => {}
        Ok(_) => return Err(unfit("it is damaged")),
        Err(StoreError::Failed(cause)) => {
            return Err(unfit(&format!("it is damaged, or is not Recess's ({cause})")));
        }
        Err(other) => return Err(other),
    }
    let tables = sqlx::query_scalar::<_, String>("SELECT name FROM sqlite_schema");
    let tables = tables.fetch_all(&mut *connection).await?;
    if tables.is_empty() {
        return Ok(Condition::New);
    } else if !tables.iter().any(|it| it == "_sqlx_migrations") {
        return Err(unfit("it is another program's database"));
    }
    let applied = sqlx::query_scalar("SELECT checksum FROM _sqlx_migrations ORDER BY version");
    let applied: Vec<Vec<u8>> = applied.fetch_all(connection).await?;
    let known = MIGRATIONS.iter().count();
    match applied.len() {
        _ if applied.iter().zip(MIGRATIONS.iter()).any(|(sum, ours)| *sum != *ours.checksum) => {
            Err(unfit("it is another program's database"))
        }
        count if count > known => Err(unfit("it is from a newer release of Recess")),
        count if count == known => Ok(Condition::Current),
        0 => Ok(Condition::New),
        count => Ok(Condition::Older(count)),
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
