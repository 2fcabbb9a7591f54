//! The handle through which the matchmaker or a room talks to one socket.

use axum::extract::ws::Utf8Bytes;
pub use shared::live::protocol::CloseReason;
use shared::live::protocol::ToPlayer;

const OUTBOX_SIZE: usize = 64;

pub enum Outgoing {
    Message(Utf8Bytes),
    /// A battle's result. The socket follows it at once with a ping, to find out whether it has arrived.
    Result {
        text: Utf8Bytes,
        battle: String,
    },
    /// Asks the socket to check that its sign-in still holds.
    Recheck,
}

/// The socket closes, as if the server were stopping, once every clone is dropped.
#[derive(Clone)]
pub struct Connection {
    pub id: u64,
    /// The name that a browser tab gave itself. A tab that reconnects takes over from its old
    /// socket.
    pub tab: Option<String>,
    outbox: flume::Sender<Outgoing>,
    closer: flume::Sender<CloseReason>,
}

/// The socket's end of a [`Connection`].
pub struct Orders {
    pub outgoing: flume::Receiver<Outgoing>,
    pub close: flume::Receiver<CloseReason>,
}

/// A message as it is sent. Clones share the text, so a room writes it once for all of its sockets.
pub fn encode(message: &ToPlayer) -> Utf8Bytes {
    serde_json::to_string(message).expect("it is plain data").into()
}

impl Connection {
    pub fn new(id: u64, tab: Option<String>) -> (Self, Orders) {
        // Tokio's channels would each set aside room for 32 messages, for every socket.
        let ((outbox, outgoing), (closer, close)) =
            (flume::bounded(OUTBOX_SIZE), flume::bounded(1));
        (Self { id, tab, outbox, closer }, Orders { outgoing, close })
    }

    pub fn send(&self, message: ToPlayer) {
        let text = encode(&message);
        self.put(match message {
            ToPlayer::Result(report) => Outgoing::Result { text, battle: report.id },
            _ => Outgoing::Message(text),
        });
    }

    pub fn recheck(&self) {
        self.put(Outgoing::Recheck);
    }

    pub fn is_same_tab(&self, other: &Self) -> bool {
        self.tab.is_some() && self.tab == other.tab
    }

    /// Closes the socket if its outbox is full, so that a slow client delays nobody else.
    pub fn put(&self, outgoing: Outgoing) {
        if self.outbox.try_send(outgoing).is_err() {
            self.close(CloseReason::Unresponsive);
        }
    }

    /// The first reason counts.
    pub fn close(&self, reason: CloseReason) {
        let _ = self.closer.try_send(reason);
    }
}
