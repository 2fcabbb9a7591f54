//! A running `recess serve`.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use ureq::http::Response;

use super::client::Client;

pub struct Server {
    pub child: Child,
    /// What it has printed and no test has read yet.
    output: Mutex<Lines<BufReader<ChildStdout>>>,
    pub address: String,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        command.env("RECESS_TEST_CLOCK", "1").stdin(Stdio::piped());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let url = output.find_map(|line| Some(line.ok()?.split_once("http://")?.1.to_owned()));
        Server {
            child,
            output: Mutex::new(output),
            address: url.expect("the server names its address").split('/').next().unwrap().into(),
        }
    }

    pub fn guest(&self) -> Client {
        Client::new(&self.address)
    }

    /// The code in the first-admin link, which the server must have printed.
    pub fn setup_code(&mut self) -> String {
        let code = |line: String| Some(line.split_once("/admin/setup#")?.1.to_owned());
        self.output.get_mut().unwrap().find_map(|line| code(line.ok()?)).unwrap()
    }

    /// Moves the server's clock forward, and returns once it has moved. A restart undoes this.
    /// It reads past the banner, so call [`Self::setup_code`] first.
    pub fn skip(&self, time: Duration) {
        let mut output = self.output.lock().unwrap();
        writeln!(self.child.stdin.as_ref().unwrap(), "{}", time.as_millis()).unwrap();
        assert!(output.any(|line| line.unwrap() == "skipped"), "the server has stopped");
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
        self.output.get_mut().unwrap().map(Result::unwrap).collect()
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
