//! A database as a file: looking it over, and copying it. Neither changes it.

use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::{MIGRATIONS, PATIENCE, Result, StoreError};

/// How a database that can be opened stands to this release.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    New,
    Older,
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
    let damaged = |cause: &str| unfit(&format!("it is damaged ({})", cause.replace('\n', " ")));
    let check = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)");
    match check.fetch_one(&mut *connection).await.map_err(StoreError::from) {
        Ok(verdict) if verdict == "ok" => {}
        Ok(cause) | Err(StoreError::Failed(cause)) => return Err(damaged(&cause)),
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
        _ => Ok(Condition::Older),
    }
}

/// Writes the database as it stands at one moment into an empty file, while others use it.
pub async fn copy(from: &Path, to: &Path) -> Result<()> {
    let mut connection = read(from).await?;
    let vacuum = sqlx::query("VACUUM INTO $1").bind(to.to_string_lossy());
    let copied = vacuum.execute(&mut connection).await;
    connection.close().await?;
    Ok(copied.map(drop)?)
}
