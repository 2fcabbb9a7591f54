//! Copying a whole site from one engine to the other, and checking every row of the copy.

use std::path::Path;

use serde::Deserialize;

use super::cluster::refuse_if_served;
use super::db::{Access, Db, Kind, PostgresUrl, Scope, Sql, Transaction, Value};
use super::error::{Result, StoreError};
use super::open::migrate_file;
use super::schema::{self, LEDGER, SchemaState};

/// Rows that are read at once, from a table of small ones and from one of recordings or replays.
const PAGE: usize = 500;
const PAGE_OF_LARGE_ROWS: usize = 20;
/// SQLite's time to read a statement grows with the square of this.
const VALUES_IN_A_STATEMENT: usize = 400;
/// A copy waits for the other engine in the middle of its transaction.
const NO_TIMEOUT: &str = "SET LOCAL idle_in_transaction_session_timeout = 0;";

struct Table {
    name: String,
    columns: Vec<Column>,
}

#[derive(Deserialize)]
struct Column {
    name: String,
    type_name: String,
    /// Its place in the primary key.
    key_place: Option<u32>,
    /// PostgreSQL's name for what numbers its new rows.
    sequence: Option<String>,
}

/// Writes the site as it stands at one moment into an empty file, while nodes serve it.
pub async fn export(url: &PostgresUrl, file: &Path) -> Result<()> {
    let (postgres, sqlite) = (Db::postgres(url, 1)?, Db::sqlite(file, Access::Write));
    if schema::state(&postgres).await? != SchemaState::Current {
        return Err(StoreError::Failed("the database is empty, or is an earlier release's".into()));
    }
    migrate_file(file).await?;
    let (from, to) =
        (postgres.begin(Scope::Reading).await?, sqlite.begin(Scope::Everything).await?);
    from.run_script(NO_TIMEOUT).await?;
    for table in describe(&from, &to).await? {
        // Triggers have been counting in some.
        to.run_script(&format!("DELETE FROM {}", table.name)).await?;
        table.copy(&from, &to).await?;
    }
    to.commit().await?;
    // A file that needs no log can be read from a folder that cannot be written to.
    Sql::new("PRAGMA journal_mode = DELETE").execute(&sqlite).await?;
    sqlite.close().await;
    Ok(())
}

/// Replaces all that PostgreSQL holds, in one transaction. The file is migrated first, so it must be a spare copy.
pub async fn import(file: &Path, url: &PostgresUrl) -> Result<()> {
    migrate_file(file).await?;
    let (sqlite, postgres) = (Db::sqlite(file, Access::Read), Db::postgres(url, 1)?);
    schema::migrate(&postgres).await?;
    let (from, to) =
        (sqlite.begin(Scope::Reading).await?, postgres.begin(Scope::Everything).await?);
    refuse_if_served(&to).await?;
    let mut all = schema::tables(&to).await?;
    all.retain(|it| it != LEDGER);
    to.run_script(&format!("{NO_TIMEOUT} TRUNCATE {}", all.join(", "))).await?;
    for table in describe(&to, &from).await? {
        let name = &table.name;
        to.run_script(&format!("ALTER TABLE {name} DISABLE TRIGGER USER")).await?;
        table.copy(&from, &to).await?;
        to.run_script(&format!("ALTER TABLE {name} ENABLE TRIGGER USER; ANALYZE {name}")).await?;
    }
    to.commit().await?;
    drop(from);
    sqlite.close().await;
    Ok(())
}

/// Fails if a node is serving.
pub async fn check_not_served(url: &PostgresUrl) -> Result<()> {
    refuse_if_served(&Db::postgres(url, 1)?).await
}

/// The tables that both engines have, each after those that it refers to.
async fn describe(postgres: &Db, sqlite: &Db) -> Result<Vec<Table>> {
    let (in_both, mut tables) = (schema::tables(sqlite).await?, Vec::new());
    for name in schema::tables_in_order(postgres)
        .into_iter()
        .map(String::from)
        .filter(|it| in_both.contains(it))
    {
        let columns = Sql::new(
            "SELECT attname AS name, format_type(atttypid, NULL) AS type_name, array_position(conkey, attnum) AS key_place,
                pg_get_serial_sequence($1, attname) AS sequence
            FROM pg_attribute JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
            WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY key_place, attnum",
        );
        tables.push(Table { columns: columns.bind(&name).fetch_all(postgres).await?, name });
    }
    Ok(tables)
}

impl Column {
    fn kind(&self) -> Kind {
        match self.type_name.as_str() {
            "boolean" => Kind::Bool,
            "bigint" => Kind::Int,
            "double precision" => Kind::Real,
            "bytea" => Kind::Blob,
            _ => Kind::Text,
        }
    }
}

impl Table {
    /// Each page is read back and compared, the last and empty one too.
    async fn copy(&self, from: &Transaction, to: &Transaction) -> Result<()> {
        let mut last = None;
        loop {
            let mut rows = self.page_after(from, last.as_deref()).await?;
            for some in rows.chunks(VALUES_IN_A_STATEMENT / self.columns.len()) {
                self.insert(to, some).await?;
            }
            if self.page_after(to, last.as_deref()).await? != rows {
                return Err(StoreError::Failed(format!(
                    "the copy of {} is not the same as the original",
                    self.name
                )));
            }
            last = rows.pop();
            if last.is_none() {
                return self.copy_last_id(from, to).await;
            }
        }
    }

    /// The names of the first so many columns. The key's come first.
    fn names(&self, count: usize) -> String {
        Vec::from_iter(self.columns[..count].iter().map(|it| it.name.as_str())).join(", ")
    }

    async fn page_after(&self, db: &Db, last: Option<&[Value]>) -> Result<Vec<Vec<Value>>> {
        let key_length = self.columns.iter().filter(|it| it.key_place.is_some()).count();
        let (key, mut sql) = (self.names(key_length), Sql::new("SELECT "));
        sql.push(self.names(self.columns.len())).push(" FROM ").push(&self.name);
        if let Some(last) = last {
            push_row(sql.push(format!(" WHERE ({key}) > ")), &last[..key_length]);
        }
        let is_large =
            self.name == "match_seats" || self.columns.iter().any(|it| it.kind() == Kind::Blob);
        sql.push(format!(
            " ORDER BY {key} LIMIT {}",
            if is_large { PAGE_OF_LARGE_ROWS } else { PAGE }
        ));
        let typed = |row: Vec<Value>| {
            row.into_iter()
                .zip(&self.columns)
                .map(|(it, column)| it.into_kind(column.kind()))
                .collect()
        };
        Ok(sql.fetch_values(db).await?.into_iter().map(typed).collect())
    }

    async fn insert(&self, db: &Db, rows: &[Vec<Value>]) -> Result<()> {
        let mut sql =
            Sql::new(format!("INSERT INTO {} ({})", self.name, self.names(self.columns.len())));
        for (place, row) in rows.iter().enumerate() {
            push_row(sql.push(if place == 0 { " VALUES " } else { ", " }), row);
        }
        sql.execute(db).await.map(drop)
    }

    /// The ids of deleted rows stay used.
    async fn copy_last_id(&self, from: &Transaction, to: &Transaction) -> Result<()> {
        let (name, Column { name: id, sequence: Some(sequence), .. }) =
            (&self.name, &self.columns[0])
        else {
            return Ok(());
        };
        let read = Sql::new(match from.is_postgres() {
            true => format!("SELECT IIF(is_called, last_value, last_value - 1) FROM {sequence}"),
            false => format!(
                "SELECT COALESCE((SELECT seq FROM sqlite_sequence WHERE name = '{name}'), MAX({id}), 0) FROM {name}"
            ),
        });
        let last: i64 = read.fetch_one(from).await?;
        let write = match to.is_postgres() {
            true => format!("ALTER TABLE {name} ALTER {id} RESTART WITH {}", last + 1),
            false => format!(
                "DELETE FROM sqlite_sequence WHERE name = '{name}'; INSERT INTO sqlite_sequence VALUES ('{name}', {last})"
            ),
        };
        to.run_script(&write).await
    }
}

fn push_row(sql: &mut Sql, values: &[Value]) {
    for (place, value) in values.iter().enumerate() {
        sql.push(if place == 0 { "(" } else { ", " }).push_value(value.clone());
    }
    sql.push(")");
}
