//! One player's sockets. One of them is where the player is; the others wait to take over.

use shared::live::protocol::{Farewell, ToPlayer};
use tokio::sync::{mpsc, oneshot};

/// Past this many waiting sockets, the oldest is closed.
const MAX_WAITING: usize = 4;

pub enum Outgoing {
    Message(Box<ToPlayer>),
    /// Asks the socket to check that its sign-in still holds.
    Recheck,
}

/// The hub's or a room's end of a socket. Dropping it closes the socket as unresponsive.
pub struct Line {
    pub id: u64,
    /// What a browser's tab calls itself, so that it takes its own place back unasked.
    pub tab: Option<String>,
    pub outbox: mpsc::Sender<Outgoing>,
    pub farewell: Option<oneshot::Sender<Farewell>>,
}

impl Line {
    pub fn send(&mut self, message: ToPlayer) {
        self.put(Outgoing::Message(message.into()));
    }

    pub fn recheck(&mut self) {
        self.put(Outgoing::Recheck);
    }

    pub fn is_same_tab(&self, other: &Self) -> bool {
        self.tab.is_some() && self.tab == other.tab
    }

    /// A socket that cannot keep up is closed, and so holds up nobody.
    fn put(&mut self, outgoing: Outgoing) {
        if self.outbox.try_send(outgoing).is_err() {
            self.close(Farewell::Unresponsive);
        }
    }

    pub fn close(&mut self, reason: Farewell) {
        self.farewell.take().map(|farewell| farewell.send(reason));
    }
}

#[derive(Default)]
pub struct Presence {
    active: Option<Line>,
    waiting: Vec<Line>,
}

impl Presence {
    pub fn is_online(&self) -> bool {
        self.active.is_some()
    }

    pub fn is_active(&self, line: u64) -> bool {
        self.active.as_ref().is_some_and(|it| it.id == line)
    }

    pub fn send(&mut self, message: ToPlayer) {
        if let Some(line) = &mut self.active {
            line.send(message);
        }
    }

    /// Tells a waiting socket again that it waits.
    pub fn rebuff(&mut self, line: u64) {
        self.waiting
            .iter_mut()
            .filter(|it| it.id == line)
            .for_each(|it| it.send(ToPlayer::Elsewhere));
    }

    /// Returns whether the player is now at this socket.
    pub fn connect(&mut self, line: Line) -> bool {
        let is_free = self.active.as_ref().is_none_or(|it| it.is_same_tab(&line));
        let id = line.id;
        self.waiting.push(line);
        if is_free {
            return self.take_over(id);
        }
        self.rebuff(id);
        if self.waiting.len() > MAX_WAITING {
            self.waiting.remove(0).close(Farewell::Displaced);
        }
        false
    }

    /// Returns whether the socket was waiting, and so has taken over.
    pub fn take_over(&mut self, line: u64) -> bool {
        let Some(place) = self.waiting.iter().position(|it| it.id == line) else { return false };
        if let Some(mut displaced) = self.active.replace(self.waiting.remove(place)) {
            displaced.close(Farewell::Displaced);
        }
        true
    }

    /// Returns whether the player was at this socket.
    pub fn disconnect(&mut self, line: u64) -> bool {
        self.waiting.retain(|it| it.id != line);
        self.active.take_if(|it| it.id == line).is_some()
    }

    /// Gives an empty place to the newest waiting socket.
    pub fn promote(&mut self) {
        self.active = self.active.take().or_else(|| self.waiting.pop());
    }

    pub fn recheck(&mut self) {
        self.active.iter_mut().chain(&mut self.waiting).for_each(Line::recheck);
    }

    /// Returns whether there was any socket.
    pub fn close_all(&mut self, reason: Farewell) -> bool {
        self.active
            .take()
            .into_iter()
            .chain(self.waiting.drain(..))
            .map(|mut line| line.close(reason))
            .count()
            > 0
    }
}
