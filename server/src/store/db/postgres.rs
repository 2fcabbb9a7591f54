//! PostgreSQL: connecting, the locks that each scope takes, and running statements.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use deadpool_postgres::{Manager, Object, PoolError, Runtime};
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Config, NoTls, Row};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::lane::{self, Place};
use super::scope::Scope;
use super::statement::{Outcome, Statement};
use super::value::{Kind, Value};
use crate::clock;
use crate::store::error::{Result, StoreError};

/// After this long with no sign of life from its machine, the database counts as gone.
const PATIENCE: Duration = Duration::from_secs(4);
const STATEMENTS_KEPT: usize = 300;

/// Every statement has an index to use, and a table can grow a thousandfold before its statistics do. A node that
/// freezes must not keep its locks.
const SETTINGS: &str = "-c jit=off -c enable_seqscan=off -c synchronous_commit=on -c idle_in_transaction_session_timeout=10s";

/// The advisory locks of [`Scope`]. The first is always taken first, so that play never waits behind an import.
const LOCK_EDITING: &str = "SELECT pg_advisory_xact_lock(7001);";
const LOCK_PLAY: &str = "SELECT pg_advisory_xact_lock(7002);";
const SHARE_PLAY: &str = "SELECT pg_advisory_xact_lock_shared(7002);";

/// Where a database is. It is shown without its password.
#[derive(Clone)]
pub struct PostgresUrl(Config);

impl FromStr for PostgresUrl {
    type Err = String;

    /// Unless the address says otherwise, a connection to another machine is encrypted, and its certificate checked.
    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let expected = "expected an address such as postgres://recess:PASSWORD@db.example/recess";
        if text.matches('@').count() > 1 {
            return Err("write each @ in the password as %40".into());
        }
        let text = text.trim().replace("sslmode=verify-full", "sslmode=require");
        let mut config: Config =
            text.parse().map_err(|it| format!("{expected} ({})", StoreError::from(it)))?;
        if config.get_hosts().is_empty() {
            return Err(expected.into());
        }
        let is_remote = |host: &Host| matches!(host, Host::Tcp(name) if name != "localhost" && !name.parse().is_ok_and(|it: IpAddr| it.is_loopback()));
        if config.get_ssl_mode() == SslMode::Prefer {
            let is_remote = config.get_hosts().iter().any(is_remote);
            config.ssl_mode(if is_remote { SslMode::Require } else { SslMode::Disable });
        }
        let second = Duration::from_secs(1);
        config.options(format!("{SETTINGS} {}", config.get_options().unwrap_or_default()));
        config.application_name("recess").connect_timeout(PATIENCE / 2).tcp_user_timeout(PATIENCE);
        config.keepalives_idle(second).keepalives_interval(second);
        Ok(Self(config))
    }
}

impl fmt::Display for PostgresUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.get_dbname().or(self.0.get_user()).unwrap_or_default();
        write!(formatter, "the database \"{name}\"")?;
        match (self.0.get_hosts(), self.0.get_ports()) {
            ([Host::Tcp(host), ..], [port, ..]) => write!(formatter, " at {host}:{port}"),
            _ => Ok(()),
        }
    }
}

#[derive(Clone)]
pub struct Pool {
    connections: deadpool_postgres::Pool,
    is_for_reading: bool,
    /// This node's editors queue here, where they hold no connection that play needs.
    editors: Arc<Mutex<()>>,
}

impl Pool {
    pub fn new(PostgresUrl(config): &PostgresUrl, size: usize) -> Result<Self> {
        let manager = match config.get_ssl_mode() {
            SslMode::Disable => Manager::new(config.clone(), NoTls),
            _ => {
                let no_roots =
                    |_| StoreError::Failed("this system has no certificates to trust".into());
                Manager::new(
                    config.clone(),
                    MakeRustlsConnect::with_native_certs().map_err(no_roots)?.0,
                )
            }
        };
        let pool =
            deadpool_postgres::Pool::builder(manager).max_size(size).runtime(Runtime::Tokio1);
        let connections =
            pool.create_timeout(Some(clock::patience(PATIENCE))).build().expect("it has a runtime");
        Ok(Self { connections, is_for_reading: false, editors: Arc::default() })
    }

    pub fn for_reading(url: &PostgresUrl) -> Result<Self> {
        Ok(Self { is_for_reading: true, ..Self::new(url, lane::READERS)? })
    }

    pub async fn lend(&self) -> Result<Lease> {
        let place = if self.is_for_reading { lane::wait_for_place().await } else { None };
        let connection = self.connections.get().await.map_err(|error| match error {
            PoolError::Backend(error) => {
                let cause = StoreError::from(error).to_string();
                let advice = if cause.contains("UnknownIssuer") {
                    "; name its authority's certificate in SSL_CERT_FILE"
                } else {
                    ""
                };
                StoreError::Unavailable(cause + advice)
            }
            _ => StoreError::Unavailable("it does not answer".into()),
        })?;
        Ok(Lease {
            connection: Some(connection),
            is_in_transaction: false,
            is_busy: false.into(),
            place,
            _turn: None,
        })
    }

    pub async fn begin(&self, scope: Scope<'_>) -> Result<Lease> {
        let locks = match scope {
            Scope::Reading => "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY".into(),
            Scope::Play([]) | Scope::Players([]) => SHARE_PLAY.into(),
            Scope::Play(ids) | Scope::Players(ids) => {
                let ids = Vec::from_iter(ids.iter().map(i64::to_string)).join(", ");
                format!(
                    "{SHARE_PLAY} SELECT FROM users WHERE id IN ({ids}) ORDER BY id FOR NO KEY UPDATE"
                )
            }
            Scope::Apart => String::new(),
            Scope::Editing => LOCK_EDITING.into(),
            Scope::Everything => format!("{LOCK_EDITING} {LOCK_PLAY}"),
        };
        let turn = match scope {
            Scope::Editing | Scope::Everything => Some(self.editors.clone().lock_owned().await),
            _ => None,
        };
        let mut lease = self.lend().await?;
        (lease.is_in_transaction, lease._turn) = (true, turn);
        lease.run_script(&format!("BEGIN ISOLATION LEVEL READ COMMITTED; {locks}")).await?;
        Ok(lease)
    }

    pub fn close(&self) {
        self.connections.close();
    }
}

/// A connection that has been lent. Dropping it undoes whatever has not been committed.
pub struct Lease {
    connection: Option<Object>,
    is_in_transaction: bool,
    /// Whether a statement is running.
    is_busy: AtomicBool,
    place: Place,
    _turn: Option<OwnedMutexGuard<()>>,
}

impl Drop for Lease {
    fn drop(&mut self) {
        // A statement goes on if its caller gives up, and keeps its connection and its place until it ends.
        if let Some(connection) =
            self.connection.take().filter(|_| self.is_in_transaction || *self.is_busy.get_mut())
        {
            let (place, ending) =
                (self.place.take(), if self.is_in_transaction { "ROLLBACK" } else { "" });
            tokio::spawn(async move { drop((connection.batch_execute(ending).await, place)) });
        }
    }
}

impl Lease {
    pub async fn run(&self, statement: &Statement) -> Result<Outcome> {
        self.is_busy.store(true, Ordering::Relaxed);
        let outcome = self.prepare_and_run(statement).await;
        self.is_busy.store(false, Ordering::Relaxed);
        outcome
    }

    async fn prepare_and_run(&self, Statement { text, values, .. }: &Statement) -> Result<Outcome> {
        let connection = self.connection();
        if connection.statement_cache.size() >= STATEMENTS_KEPT {
            connection.statement_cache.clear();
        }
        let (types, values): (Vec<_>, Vec<_>) = values.iter().map(to_postgres).unzip();
        // SQLite takes `CROSS` as a hint, to join in the order written.
        let prepared =
            connection.prepare_typed_cached(&text.replace("CROSS JOIN", "JOIN"), &types).await?;
        if prepared.columns().is_empty() {
            let changed = connection.execute(&prepared, &values).await?;
            return Ok(Outcome { changed, ..Outcome::default() });
        }
        let found = connection.query(&prepared, &values).await?;
        let read = |row: Row| (0..row.len()).map(|column| from_postgres(&row, column)).collect();
        Ok(Outcome {
            columns: prepared.columns().iter().map(|it| it.name().into()).collect(),
            changed: found.len() as u64,
            rows: found.into_iter().map(read).collect::<Result<_>>()?,
        })
    }

    pub async fn run_script(&self, script: &str) -> Result<()> {
        Ok(self.connection().batch_execute(script).await?)
    }

    pub async fn commit(mut self) -> Result<()> {
        self.run_script("COMMIT").await?;
        self.is_in_transaction = false;
        Ok(())
    }

    fn connection(&self) -> &Object {
        self.connection.as_ref().expect("it is taken only when the lease is dropped")
    }
}

fn to_postgres(value: &Value) -> (Type, &(dyn ToSql + Sync)) {
    let (kind, null): (_, &(dyn ToSql + Sync)) = match value.kind() {
        Kind::Bool => (Type::BOOL, &None::<bool>),
        Kind::Int => (Type::INT8, &None::<i64>),
        Kind::Real => (Type::FLOAT8, &None::<f64>),
        Kind::Text => (Type::TEXT, &None::<&str>),
        Kind::Blob => (Type::BYTEA, &None::<&[u8]>),
    };
    match value {
        Value::Null(_) => (kind, null),
        Value::Bool(it) => (kind, it),
        Value::Int(it) => (kind, it),
        Value::Real(it) => (kind, it),
        Value::Text(it) => (kind, it),
        Value::Blob(it) => (kind, it),
    }
}

fn from_postgres(row: &Row, column: usize) -> Result<Value> {
    let value = match *row.columns()[column].type_() {
        Type::BOOL => row.try_get::<_, Option<_>>(column)?.map(Value::Bool),
        Type::INT4 => row.try_get::<_, Option<i32>>(column)?.map(|it| Value::Int(it.into())),
        Type::INT8 => row.try_get::<_, Option<_>>(column)?.map(Value::Int),
        Type::FLOAT8 => row.try_get::<_, Option<_>>(column)?.map(Value::Real),
        Type::BYTEA => row.try_get::<_, Option<_>>(column)?.map(Value::Blob),
        _ => row.try_get::<_, Option<_>>(column)?.map(Value::Text),
    };
    Ok(value.unwrap_or(Value::Null(Kind::Text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_machine_is_reached_over_tls_unless_the_address_says_not_and_no_password_is_shown() {
        for (typed, mode) in [
            (" postgres://a:secret@db.example/b", SslMode::Require),
            ("postgresql://a:secret@10.0.0.5/b?sslmode=disable", SslMode::Disable),
            ("postgres://a:secret@localhost/b", SslMode::Disable),
            ("postgres://a:secret@[::1]/b?sslmode=verify-full", SslMode::Require),
        ] {
            let url: PostgresUrl = typed.parse().unwrap();
            assert_eq!(url.0.get_ssl_mode(), mode, "{typed}");
            assert!(!url.to_string().contains("secret"));
        }
        for typed in ["", "recess.db", "mysql://a:secret@b/c", "postgres://a:secret@b/c?d=e"] {
            let refusal = typed.parse::<PostgresUrl>().err().unwrap();
            assert!(refusal.starts_with("expected") && !refusal.contains("secret"), "{refusal}");
        }
    }
}
