//! A folder of its own for each test, and the template that its database is copied from.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::TempDir;

use super::server::Server;
use super::waiting::block_on;

pub const PAGE: &str = r#"<base href="/"><h1>Recess</h1><script>boot()</script>"#;

pub const SCRIPT: &str = "/app-0123456789abcdef.js";

/// A temporary folder with a two-file site and a data folder, in which `recess` is run.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("index.html"), PAGE).unwrap();
        fs::write(folder.path().join(&SCRIPT[1..]), "play()").unwrap();
        Self(folder)
    }

    /// With a copy of the template database, which has the built-in words already.
    pub fn seeded() -> Self {
        let sandbox = Self::new();
        fs::create_dir(sandbox.data()).unwrap();
        fs::copy(template().join("recess.db"), sandbox.data().join("recess.db")).unwrap();
        sandbox
    }

    pub fn data(&self) -> PathBuf {
        self.0.path().join("课间 data")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs SQL directly on the database. Returns the first column, which must be text.
    pub fn query(&self, sql: &'static str) -> Vec<String> {
        let options = SqliteConnectOptions::new().filename(self.data().join("recess.db"));
        block_on(async {
            let mut connection =
                options.busy_timeout(Duration::from_mins(1)).connect().await.unwrap();
            let rows = sqlx::query_scalar(sql).fetch_all(&mut connection).await.unwrap();
            connection.close().await.unwrap();
            rows
        })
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
        command.env("RECESS_LOG", "warn");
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
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("template");
    fs::create_dir_all(&folder).unwrap();
    let lock = File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();

    let binary = fs::metadata(env!("CARGO_BIN_EXE_recess")).unwrap();
    let build = format!("{:?} {}", binary.modified().unwrap(), binary.len());
    if !fs::read_to_string(folder.join("build")).is_ok_and(|made_for| made_for == build) {
        let sandbox = Sandbox::new();
        fs::write(folder.join("token"), sandbox.output(&["token", "create", "tests"])).unwrap();
        sandbox.output(&["backup", "template.db"]);
        fs::copy(sandbox.path("template.db"), folder.join("recess.db")).unwrap();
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
