//! One player's sockets. One is active, and the others wait to take over.

use shared::live::protocol::ToPlayer;

use crate::live::connection::{CloseReason, Connection};

/// Past this many waiting sockets, the oldest is closed.
const MAX_WAITING: usize = 4;

#[derive(Default)]
pub struct Presence {
    active: Option<Connection>,
    waiting: Vec<Connection>,
}

impl Presence {
    pub fn is_online(&self) -> bool {
        self.active.is_some()
    }

    pub fn active(&self) -> Option<&Connection> {
        self.active.as_ref()
    }

    pub fn send(&self, message: ToPlayer) {
        if let Some(connection) = &self.active {
            connection.send(message);
        }
    }

    /// Tells a waiting socket that the player is active on another.
    pub fn send_elsewhere(&self, connection: u64) {
        self.waiting
            .iter()
            .filter(|it| it.id == connection)
            .for_each(|it| it.send(ToPlayer::Elsewhere));
    }

    /// Returns whether this socket is now the active one.
    pub fn connect(&mut self, connection: Connection) -> bool {
        let is_free = self.active.as_ref().is_none_or(|it| it.is_same_tab(&connection));
        let id = connection.id;
        self.waiting.push(connection);
        if is_free {
            return self.take_over(id);
        }
        self.send_elsewhere(id);
        if self.waiting.len() > MAX_WAITING {
            self.waiting.remove(0).close(CloseReason::Displaced);
        }
        false
    }

    /// Returns whether the socket was waiting, and so has taken over.
    pub fn take_over(&mut self, connection: u64) -> bool {
        let Some(index) = self.waiting.iter().position(|it| it.id == connection) else {
            return false;
        };
        if let Some(displaced) = self.active.replace(self.waiting.remove(index)) {
            displaced.close(CloseReason::Displaced);
        }
        true
    }

    /// Returns whether this socket was the active one.
    pub fn disconnect(&mut self, connection: u64) -> bool {
        self.waiting.retain(|it| it.id != connection);
        self.active.take_if(|it| it.id == connection).is_some()
    }

    /// If no socket is active, makes the newest waiting one active.
    pub fn promote(&mut self) {
        self.active = self.active.take().or_else(|| self.waiting.pop());
    }

    pub fn recheck(&self) {
        self.active.iter().chain(&self.waiting).for_each(Connection::recheck);
    }

    pub fn close_all(&mut self, reason: CloseReason) {
        self.active
            .take()
            .into_iter()
            .chain(self.waiting.drain(..))
            .for_each(|it| it.close(reason));
    }
}
