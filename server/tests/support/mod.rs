//! The real binary on a free port, with a two-file site and a data folder of its own.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;
use ureq::http::Response;

pub const PAGE: &str = "<h1>Recess</h1><script>boot()</script>";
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

    /// Puts a file where commands run.
    pub fn write(&self, name: &str, content: &str) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    /// `recess serve`, configured through its variables so that a test's flags override them.
    pub fn serve(&self) -> Command {
        self.recess(&["serve"])
    }

    pub fn recess(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recess"));
        command.args(args).current_dir(self.0.path()).env("RECESS_SITE", self.0.path());
        command.env("RECESS_LISTEN", "127.0.0.1:0").env("RECESS_DATA", self.data());
        command
    }

    pub fn start(&self) -> Server {
        let mut child = self.serve().stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let url = lines.find_map(|line| Some(line.split_once("http://")?.1.to_owned()));
        Server { child, address: url.expect("the server names its address").replace('/', "") }
    }
}

pub struct Server {
    child: Child,
    pub address: String,
}

impl Server {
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
        self.child.kill().unwrap();
        self.child.wait().unwrap();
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
