//! A server with its folder and an admin: what most tests start from.

use std::process::Command;
use std::time::Duration;

use serde_json::json;

use super::client::Client;
use super::sandbox::{Sandbox, seeded_token};
use super::server::Server;
use super::socket::Socket;

/// The wait before the first word of a battle, or of a room's round.
const COUNTDOWN: Duration = Duration::from_secs(3);

/// A server, and a client with the built-in admin's token.
pub struct TestApp {
    pub server: Server,
    pub admin: Client,
    pub sandbox: Sandbox,
}

impl TestApp {
    pub fn start() -> Self {
        Self::start_by(Sandbox::serve)
    }

    pub fn start_with(options: &[&str]) -> Self {
        Self::start_by(|sandbox| sandbox.recess(&[&["serve"], options].concat()))
    }

    pub fn start_by(serve: impl FnOnce(&Sandbox) -> Command) -> Self {
        Self::start_as(Sandbox::seeded(), &seeded_token(), serve)
    }

    /// For a database that is not the template.
    pub fn start_on(sandbox: Sandbox) -> Self {
        let token = sandbox.output(&["token", "create", "tests"]);
        Self::start_as(sandbox, &token, Sandbox::serve)
    }

    fn start_as(sandbox: Sandbox, token: &str, serve: impl FnOnce(&Sandbox) -> Command) -> Self {
        let server = Server::start(&mut serve(&sandbox));
        Self { admin: server.guest().with_token(token.trim()), server, sandbox }
    }

    /// Another node of the same site.
    pub fn another_node(&self, options: &[&str]) -> Self {
        let sandbox = self.sandbox.for_another_node().without_daily_backup();
        let server = Server::start(sandbox.serve().args(options));
        Self { admin: self.admin.at(&server.address), server, sandbox }
    }

    pub fn guest(&self) -> Client {
        self.server.guest()
    }

    /// A browser that has just signed up.
    pub fn sign_up(&self, username: &str, role: &str) -> Client {
        self.guest().with_cookies(&self.guest().sign_up(username, role).expect(201))
    }

    /// A setter who has just signed up, and been approved.
    pub fn setter(&self, username: &str) -> Client {
        let setter = self.sign_up(username, "setter");
        self.admin.patch(&format!("/users/{username}"), json!({ "approved": true })).expect(200);
        setter
    }

    /// Makes accounts from a roster, and signs each in.
    pub fn roster<const N: usize>(&self, names: [&str; N], role: &str) -> [Client; N] {
        let made = self
            .admin
            .post("/users", json!({ "names": names.join("\n"), "role": role }))
            .expect(200)
            .json;
        std::array::from_fn(|place| {
            let [username, password] =
                ["username", "password"].map(|it| made["created"][place][it].as_str().unwrap());
            self.sign_in(username, password)
        })
    }

    /// Deletes them in SQL, since doing it one by one through the API would take minutes.
    pub fn drop_built_in_words(&self) {
        self.execute("DELETE FROM words WHERE school_level >= 0");
    }

    /// Makes every seed an hour older. Unlike moving the clock, this ages no sign-in and survives a
    /// restart.
    pub fn age_seeds(&self) {
        self.execute("UPDATE tickets SET issued_at = issued_at - 3600000");
        self.execute("UPDATE daily_attempts SET issued_at = issued_at - 3600000");
    }

    pub fn skip_countdown(&self) {
        self.server.skip(COUNTDOWN);
    }

    /// Matches two players, and skips the countdown. Each socket has read up to its `battle` message.
    pub fn start_battle(&self, players: [&Client; 2]) -> [Socket; 2] {
        let mut sockets = players.map(Client::queue);
        sockets.iter_mut().for_each(|socket| _ = socket.until("battle"));
        self.skip_countdown();
        sockets
    }

    /// Starts a round in a room, and skips the countdown.
    pub fn start_round(&self, host: &Client, code: &str) {
        host.post(&format!("/live/rooms/{code}/round"), json!({})).expect(204);
        self.skip_countdown();
    }

    pub(super) fn execute(&self, sql: &'static str) {
        self.sandbox.query(sql);
    }

    /// Kills the server, and starts it again with these options. Clients need [`Client::at`] its new address.
    pub fn restart(&mut self, options: &[&str]) {
        self.server.kill();
        self.server = Server::start(self.sandbox.serve().args(options));
        self.admin = self.admin.at(&self.server.address);
    }

    /// Another browser, signed in.
    pub fn sign_in(&self, username: &str, password: &str) -> Client {
        self.guest().with_cookies(&self.guest().sign_in(username, password).expect(200))
    }
}
