//! The migrations that make each engine's tables, and how far a database has got through them.

use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha384};

use super::db::{Db, Scope, Sql};
use super::error::{Result, StoreError};

/// SQLite's are in the folder itself. PostgreSQL's are in `postgres`, each with the number of the one that it matches.
static MIGRATIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/migrations");

/// The table of the migrations that have been applied. Its name and columns are part of the released format.
pub(super) const LEDGER: &str = "_sqlx_migrations";

/// How a usable database's schema compares with this release's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SchemaState {
    New,
    /// It has only this many of the migrations.
    Older(usize),
    Current,
}

struct Migration {
    version: i64,
    description: String,
    script: &'static str,
}

impl Migration {
    fn checksum(&self) -> Vec<u8> {
        Sha384::digest(self.script).to_vec()
    }
}

fn migrations(db: &Db) -> Vec<Migration> {
    let folder = MIGRATIONS.get_dir("postgres").filter(|_| db.is_postgres()).unwrap_or(&MIGRATIONS);
    let mut all = Vec::from_iter(folder.files().filter_map(|file| {
        let (version, name) = file.path().file_stem()?.to_str()?.split_once('_')?;
        let (description, script) = (name.replace('_', " "), file.contents_utf8()?);
        Some(Migration { version: version.parse().ok()?, description, script })
    }));
    all.sort_by_key(|it| it.version);
    all
}

/// PostgreSQL's tables in the order in which its migrations make them, which its own catalogue may have forgotten.
pub(super) fn tables_in_order(postgres: &Db) -> Vec<&'static str> {
    let statements =
        migrations(postgres).into_iter().flat_map(|it| it.script.split("CREATE TABLE ").skip(1));
    statements.filter_map(|it| it.split(' ').next()).collect()
}

pub(super) async fn tables(db: &Db) -> Result<Vec<String>> {
    let list = match db.is_postgres() {
        true => {
            "SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
            WHERE relkind = 'r' AND nspname = current_schema() "
        }
        false => "SELECT name FROM sqlite_schema WHERE type = 'table'",
    };
    Sql::new(list).fetch_all(db).await
}

/// An error gives the reason why the database must not be opened.
pub(super) async fn state(db: &Db) -> Result<SchemaState> {
    let unusable = |cause: &str| Err(StoreError::Unusable(cause.into()));
    let tables = tables(db).await?;
    if tables.is_empty() {
        return Ok(SchemaState::New);
    } else if !tables.iter().any(|it| it == LEDGER) {
        return unusable("it is another program's database");
    }
    let applied = Sql::new("SELECT checksum FROM _sqlx_migrations ORDER BY version");
    let (applied, known) = (applied.fetch_all::<Vec<u8>>(db).await?, migrations(db));
    match applied.len() {
        _ if applied.iter().zip(&known).any(|(sum, ours)| *sum != ours.checksum()) => {
            unusable("it is another program's database")
        }
        count if count > known.len() => unusable("it is from a newer release of Recess"),
        count if count == known.len() => Ok(SchemaState::Current),
        0 => Ok(SchemaState::New),
        count => Ok(SchemaState::Older(count)),
    }
}

/// Each migration is one transaction. Nodes that start together take turns, and find the work done.
pub(super) async fn migrate(db: &Db) -> Result<()> {
    while state(db).await? != SchemaState::Current {
        let transaction = db.begin(Scope::Everything).await?;
        let next = match state(&transaction).await? {
            SchemaState::New => 0,
            SchemaState::Older(count) => count,
            SchemaState::Current => break,
        };
        let (migration, blob) =
            (&migrations(db)[next], if db.is_postgres() { "BYTEA" } else { "BLOB" });
        let ledger = format!(
            "CREATE TABLE IF NOT EXISTS {LEDGER} (
                version BIGINT PRIMARY KEY, description TEXT NOT NULL,
                installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
                success BOOLEAN NOT NULL, checksum {blob} NOT NULL, execution_time BIGINT NOT NULL)"
        );
        transaction.run_script(&ledger).await?;
        transaction.run_script(migration.script).await?;
        let note = Sql::new(
            "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES ($1, $2, TRUE, $3, 0)",
        );
        let note = note.bind(migration.version).bind(&migration.description);
        note.bind(migration.checksum()).execute(&transaction).await?;
        transaction.commit().await?;
    }
    Ok(())
}
