//! Several nodes on one PostgreSQL database.

#![cfg(unix)]

mod copying;
mod failures;
mod races;
mod together;

use crate::support::{Client, TestApp};

/// Two nodes. The first is the leader.
struct Site([TestApp; 2]);

impl Site {
    fn start() -> Self {
        Self::start_with(&[])
    }

    fn start_with(options: &[&str]) -> Self {
        let first = TestApp::start_with(options);
        let second = first.another_node(options);
        Self([first, second])
    }

    /// The same caller, at each node.
    fn at_both(&self, client: &Client) -> [Client; 2] {
        self.0.each_ref().map(|it| client.at(&it.server.address))
    }

    fn sign_up(&self, username: &str, role: &str) -> [Client; 2] {
        self.at_both(&self.0[0].sign_up(username, role))
    }

    fn admin(&self) -> [Client; 2] {
        self.at_both(&self.0[0].admin)
    }

    fn guest(&self) -> [Client; 2] {
        self.at_both(&self.0[0].guest())
    }

    fn query(&self, sql: &str) -> Vec<String> {
        self.0[0].sandbox.query(sql)
    }
}
