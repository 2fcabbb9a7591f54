//! PostgreSQL for tests: the one that `./x test` starts for all of them, or one that a test can kill.

use std::env;
use std::path::PathBuf;
use std::process::{Child, Command};

use tempfile::TempDir;
use tokio_postgres::{Error, NoTls, SimpleQueryMessage};

use super::waiting::{block_on, eventually};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/support/postgres.sh");

/// The folder of the shared server's socket, if the tests are being run on PostgreSQL.
pub fn shared_server() -> Option<PathBuf> {
    env::var_os("RECESS_TEST_POSTGRES").map(Into::into)
}

/// A database, which is dropped with this.
pub struct Database {
    server: PathBuf,
    name: String,
}

impl Database {
    pub fn create(server: PathBuf, template: &str) -> Self {
        let name = format!("test_{}", fastrand::u64(..));
        run(&url(&server, "postgres"), &format!("CREATE DATABASE {name} TEMPLATE {template}"))
            .unwrap();
        Self { server, name }
    }

    /// Keeps a copy under this name, in place of any earlier one.
    pub fn save_as(&self, template: &str) {
        for sql in [
            format!("DROP DATABASE IF EXISTS {template}"),
            format!("CREATE DATABASE {template} TEMPLATE {}", self.name),
        ] {
            run(&url(&self.server, "postgres"), &sql).unwrap();
        }
    }

    pub fn url(&self) -> String {
        url(&self.server, &self.name)
    }

    /// The first column, as text.
    pub fn query(&self, sql: &str) -> Vec<String> {
        run(&self.url(), sql).unwrap()
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let _ = run(
            &url(&self.server, "postgres"),
            &format!("DROP DATABASE {} WITH (FORCE)", self.name),
        );
    }
}

fn url(server: &std::path::Path, name: &str) -> String {
    format!("postgres://recess@/{name}?host={}", server.display())
}

fn run(url: &str, sql: &str) -> Result<Vec<String>, Error> {
    block_on(async {
        let (client, connection) = tokio_postgres::connect(url, NoTls).await?;
        tokio::spawn(connection);
        let first = |message| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(String::from),
            _ => None,
        };
        Ok(client.simple_query(sql).await?.into_iter().filter_map(first).collect())
    })
}

/// A server of the test's own, which syncs its commits.
pub struct OwnPostgres {
    folder: TempDir,
    child: Option<Child>,
}

impl OwnPostgres {
    pub fn new() -> Self {
        let mut server = Self { folder: TempDir::new().unwrap(), child: None };
        server.start();
        server
    }

    pub fn database(&self) -> Database {
        Database::create(self.folder.path().into(), "template0")
    }

    pub fn start(&mut self) {
        self.child = Some(Command::new(SCRIPT).arg(self.folder.path()).spawn().unwrap());
        eventually(|| run(&url(self.folder.path(), "postgres"), "SELECT 1").is_ok());
    }

    /// Every one of its processes exits at once, with nothing written out, so that it must recover as from a crash.
    pub fn crash(&mut self) {
        if let Some(mut child) = self.child.take() {
            let quit =
                Command::new("sh").args(["-c", &format!("kill -QUIT {}", child.id())]).status();
            assert!(quit.unwrap().success());
            child.wait().unwrap();
        }
    }
}

impl Drop for OwnPostgres {
    fn drop(&mut self) {
        self.crash();
    }
}
