//! A folder of its own for each test, and the template that its database is copied from.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::fallible_iterator::FallibleIterator;
use tempfile::TempDir;

use super::postgres::{Database, shared_server};
use super::server::Server;

const TEMPLATE: &str = "seeded";

pub const PAGE: &str = r#"<base href="/"><h1>Recess</h1><script>boot()</script>"#;

pub const SCRIPT: &str = "/app-0123456789abcdef.js";

/// A temporary folder with a two-file site and a data folder, in which `recess` is run.
pub struct Sandbox(TempDir, Option<Arc<Database>>);

impl Sandbox {
    /// On the engine that the tests are being run on.
    pub fn new() -> Self {
        shared_server()
            .map_or_else(Self::on_sqlite, |it| Self::on(Database::create(it, "template0")))
    }

    pub fn on_sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("index.html"), PAGE).unwrap();
        fs::write(folder.path().join(&SCRIPT[1..]), "play()").unwrap();
        Self(folder, None)
    }

    pub fn on(database: Database) -> Self {
        Self(Self::on_sqlite().0, Some(database.into()))
    }

    /// With a copy of the template database, which has the built-in words already.
    pub fn seeded() -> Self {
        let template = template();
        if let Some(server) = shared_server() {
            return Self::on(Database::create(server, TEMPLATE)).without_daily_backup();
        }
        let sandbox = Self::new();
        fs::create_dir(sandbox.data()).unwrap();
        fs::copy(template.join("recess.db"), sandbox.data().join("recess.db")).unwrap();
        sandbox
    }

    /// Another machine, with the same PostgreSQL database.
    pub fn for_another_node(&self) -> Self {
        Self(Self::on_sqlite().0, Some(self.1.clone().expect("only PostgreSQL has nodes")))
    }

    /// Puts an empty file in its place, since a debug build takes seconds to copy from PostgreSQL.
    pub fn without_daily_backup(self) -> Self {
        let (folder, today) = (self.data().join("backups"), jiff::Zoned::now().date());
        fs::create_dir_all(&folder).unwrap();
        File::create(folder.join(format!("daily-{today}.db"))).unwrap();
        self
    }

    /// As if the nodes that were killed had been silent for long enough.
    pub fn end_leases(&self) {
        self.1
            .as_ref()
            .map(|it| it.query("UPDATE nodes SET seen_at = now() - INTERVAL '1 minute'"));
    }

    pub fn database_url(&self) -> Option<String> {
        self.1.as_ref().map(|it| it.url())
    }

    pub fn data(&self) -> PathBuf {
        self.0.path().join("课间 data")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs SQL directly on the database. Returns the first column, which must be text.
    pub fn query(&self, sql: &str) -> Vec<String> {
        if let Some(database) = &self.1 {
            return database.query(sql);
        }
        let (connection, mut rows) = (self.sqlite(), Vec::new());
        let mut statements = rusqlite::Batch::new(&connection, sql);
        while let Some(mut statement) = statements.next().unwrap() {
            rows.extend(
                statement.query_map([], |it| it.get::<_, String>(0)).unwrap().map(Result::unwrap),
            );
        }
        rows
    }

    pub fn sqlite(&self) -> rusqlite::Connection {
        let connection = rusqlite::Connection::open(self.data().join("recess.db")).unwrap();
        connection.busy_timeout(Duration::from_mins(1)).unwrap();
        connection
    }

    /// Puts a file where commands run.
    pub fn write(&self, name: &str, content: &str) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    /// `recess serve`, configured through its variables so that a test's flags override them.
    pub fn serve(&self) -> Command {
        self.recess(&["serve"])
    }

    pub fn recess(&self, args: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_recess"), args)
    }

    /// `recess serve`, from a shell that runs `script` first.
    pub fn serve_after(&self, script: &str) -> Command {
        self.after(script, "serve")
    }

    /// `recess` with these arguments, as a shell reads them once it has run `script`.
    pub fn after(&self, script: &str, arguments: &str) -> Command {
        let script = format!("{script} && exec \"$0\" {arguments}");
        self.command("sh", &["-c", &script, env!("CARGO_BIN_EXE_recess")])
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path()).env("RECESS_SITE", self.0.path());
        command.env("RECESS_LOG", "warn").env_remove("RECESS_DATABASE_URL");
        command.envs(self.database_url().map(|it| ("RECESS_DATABASE_URL", it)));
        command.env("RECESS_LISTEN", "127.0.0.1:0").env("RECESS_DATA", self.data());
        command
    }

    /// What a command that must succeed prints.
    pub fn output(&self, args: &[&str]) -> String {
        let output = self.recess(args).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn start(&self) -> Server {
        Server::start(&mut self.serve())
    }
}

/// The admin's token that every [`Sandbox::seeded`] database has.
pub fn seeded_token() -> String {
    fs::read_to_string(template().join("token")).unwrap()
}

/// The folder of the template database, which is made once for each build of the server.
///
/// Each test may be a process of its own, so they take turns by a file lock. The name of the build is
/// written last, so a template whose maker was killed is made again.
fn template() -> PathBuf {
    let folder = shared_server().unwrap_or(env!("CARGO_TARGET_TMPDIR").into()).join("template");
    fs::create_dir_all(&folder).unwrap();
    let lock = File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();

    let binary = fs::metadata(env!("CARGO_BIN_EXE_recess")).unwrap();
    let build = format!("{:?} {}", binary.modified().unwrap(), binary.len());
    if !fs::read_to_string(folder.join("build")).is_ok_and(|made_for| made_for == build) {
        let sandbox = Sandbox::new();
        fs::write(folder.join("token"), sandbox.output(&["token", "create", "tests"])).unwrap();
        match &sandbox.1 {
            Some(database) => database.save_as(TEMPLATE),
            None => {
                sandbox.output(&["backup", "template.db"]);
                fs::copy(sandbox.path("template.db"), folder.join("recess.db")).unwrap();
            }
        }
        fs::write(folder.join("build"), build).unwrap();
    }
    folder
}

/// Runs a command that must fail with one line, and returns it.
pub fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(output.stdout.is_empty());
    message
}
