//! The real binary on a free port, with a two-file site and a data folder of its own.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

mod client;
pub mod runs;
mod socket;
mod wire;

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use ureq::http::Response;

pub use client::{Client, Reply};
pub use socket::Socket;

pub const PASSWORD: &str = "open sesame";

pub const PAGE: &str = r#"<base href="/"><h1>Recess</h1><script>boot()</script>"#;
pub const SCRIPT: &str = "/app-0123456789abcdef.js";

pub struct Machine(TempDir);

impl Machine {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("index.html"), PAGE).unwrap();
        fs::write(folder.path().join(&SCRIPT[1..]), "play()").unwrap();
        Self(folder)
    }

    pub fn data(&self) -> PathBuf {
        self.0.path().join("课间 data")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Goes behind the server's back. Gives the first column, which must be text.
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
        let script = format!("{script} && exec \"$0\" serve");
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

/// A server, and a client with the built-in admin's token.
pub struct School {
    pub server: Server,
    pub admin: Client,
    pub machine: Machine,
}

impl School {
    pub fn open() -> Self {
        Self::open_by(Machine::serve)
    }

    pub fn open_with(options: &[&str]) -> Self {
        Self::open_by(|machine| machine.recess(&[&["serve"], options].concat()))
    }

    pub fn open_by(serve: impl FnOnce(&Machine) -> Command) -> Self {
        let machine = Machine::new();
        let token = machine.output(&["token", "create", "tests"]);
        let server = Server::start(&mut serve(&machine));
        Self { admin: server.guest().with_token(token.trim()), server, machine }
    }

    pub fn guest(&self) -> Client {
        self.server.guest()
    }

    /// A browser that has just signed up.
    pub fn join(&self, username: &str, role: &str) -> Client {
        self.guest().with_cookies(&self.guest().sign_up(username, role).expect(201))
    }

    /// Goes behind the API's back, since deleting them one by one would take minutes.
    pub fn drop_built_in_words(&self) {
        self.execute("DELETE FROM words WHERE frequency_rank IS NOT NULL");
    }

    /// Makes every seed an hour older, so that no test has to wait out a game.
    pub fn let_time_pass(&self) {
        self.execute("UPDATE tickets SET issued_at = issued_at - 3600000");
        self.execute("UPDATE daily_attempts SET issued_at = issued_at - 3600000");
    }

    fn execute(&self, sql: &'static str) {
        self.machine.query(sql);
    }

    /// Kills the server, and starts it again with these options. Clients need [`Client::at`] its new address.
    pub fn restart(&mut self, options: &[&str]) {
        self.server.kill();
        self.server = Server::start(self.machine.serve().args(options));
        self.admin = self.admin.at(&self.server.address);
    }

    /// Another browser, signed in.
    pub fn enter(&self, username: &str, password: &str) -> Client {
        self.guest().with_cookies(&self.guest().sign_in(username, password).expect(200))
    }
}

pub struct Server {
    pub child: Child,
    banner: Lines<BufReader<ChildStdout>>,
    pub address: String,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut banner = BufReader::new(child.stdout.take().unwrap()).lines();
        let url = banner.find_map(|line| Some(line.ok()?.split_once("http://")?.1.to_owned()));
        Server {
            child,
            banner,
            address: url.expect("the server names its address").split('/').next().unwrap().into(),
        }
    }

    pub fn guest(&self) -> Client {
        Client::new(&self.address)
    }

    /// The code in the first-admin link, which the server must have printed.
    pub fn setup_code(&mut self) -> String {
        let code = |line: String| Some(line.split_once("/admin/setup#")?.1.to_owned());
        self.banner.find_map(|line| code(line.ok()?)).unwrap()
    }

    pub fn kill(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Stops it, and returns the rest of what it printed.
    pub fn stop(mut self) -> String {
        self.get("/healthz");
        self.child.kill().unwrap();
        self.banner.by_ref().map(Result::unwrap).collect()
    }

    pub fn get(&self, path: &str) -> Response<String> {
        self.get_as("test", path)
    }

    pub fn get_as(&self, user_agent: &str, path: &str) -> Response<String> {
        let request = ureq::get(format!("http://{}{path}", self.address)).config();
        let request = request.http_status_as_error(false).proxy(None).build();
        let response = request.header("user-agent", user_agent).call().unwrap();
        response.map(|mut body| body.read_to_string().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}

/// Waits for what the server does in its own time.
#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_mins(2), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Runs a command that must fail with one line, and returns it.
pub fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(output.stdout.is_empty());
    message
}
