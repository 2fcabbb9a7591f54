//! Who is online, the queue, the running battles and the rooms: all that the server keeps in memory.
//!
//! One task, the [`hub`], owns all but the [`rooms`], and never waits for anything. Each [`socket`] has a task of
//! its own, and the [`clerk`] does the hub's work with the database.

mod clerk;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hub;
mod presence;
mod rooms;
mod socket;

use std::sync::Arc;

use shared::api::{BattleReport, Card, LiveOverview};
use shared::live::protocol::{FromPlayer, Rival};
use shared::message::Message;
use tokio::sync::{mpsc, oneshot};

use crate::store::Store;
use presence::Line;
pub use rooms::Rooms;
pub use socket::{MAX_MESSAGE_BYTES, Visitor, Wanted};

/// How many events may wait for the hub, after which their senders wait.
const BACKLOG: usize = 4096;

/// What the hub is told.
enum Event {
    Connected {
        player: i64,
        profile: Rival,
        line: Line,
    },
    /// A request for a battle comes with a fresh `profile`.
    Said {
        player: i64,
        line: u64,
        message: FromPlayer,
        profile: Option<Rival>,
    },
    Disconnected {
        player: i64,
        line: u64,
    },
    /// A result has reached its player.
    Seen {
        player: i64,
        battle: String,
    },
    /// Some of a player's sign-ins may have ended.
    Recheck(i64),
    Remove(i64, oneshot::Sender<bool>),
    Pause(bool),
    Overview(oneshot::Sender<LiveOverview>),
    Words(Result<Vec<Card>, Message>),
    /// The players of battles that have been dealt with, and the reports of those that were recorded.
    Recorded {
        players: Vec<i64>,
        reports: Vec<(i64, BattleReport)>,
    },
    Unseen {
        player: i64,
        report: BattleReport,
    },
    Stop,
}

/// The way to the hub. Clones share it.
#[derive(Clone)]
pub struct Live {
    events: mpsc::Sender<Event>,
    store: Store,
    pub rooms: Rooms,
    /// Each socket holds a clone, so that a shutdown can wait for their farewells.
    sockets: Arc<tokio::sync::watch::Sender<()>>,
}

impl Live {
    pub fn start(store: Store, most_rooms: u32) -> Self {
        let (events, inbox) = mpsc::channel(BACKLOG);
        tokio::spawn(hub::Hub::new(clerk::Clerk::start(store.clone(), events.clone())).run(inbox));
        let rooms = Rooms::new(most_rooms);
        tokio::spawn(rooms.clone().run());
        Self { events, store, rooms, sockets: Arc::default() }
    }

    /// Closes those of an account's sockets whose sign-in has ended.
    pub async fn recheck(&self, player: i64) {
        self.rooms.recheck(player);
        self.tell(Event::Recheck(player)).await;
    }

    /// Closes the rooms and the sockets of an account that is gone or banned.
    pub async fn shut_out(&self, player: i64) {
        self.rooms.close_those_of(player);
        self.recheck(player).await;
    }

    /// Closes an account's sockets. Returns whether it had any outside rooms.
    pub async fn remove(&self, player: i64) -> bool {
        self.rooms.expel(player);
        self.ask(|reply| Event::Remove(player, reply)).await.unwrap_or_default()
    }

    pub async fn pause(&self, is_paused: bool) {
        self.tell(Event::Pause(is_paused)).await;
    }

    pub async fn overview(&self) -> Option<LiveOverview> {
        Some(LiveOverview { rooms: self.rooms.list(None), ..self.ask(Event::Overview).await? })
    }

    /// Records the battles that have finished, voids the rest, and closes every socket.
    pub async fn stop(&self) {
        self.rooms.stop();
        self.tell(Event::Stop).await;
        self.events.closed().await;
        self.sockets.closed().await;
    }

    async fn tell(&self, event: Event) {
        // It fails only once the hub has stopped.
        let _ = self.events.send(event).await;
    }

    async fn ask<T>(&self, question: impl FnOnce(oneshot::Sender<T>) -> Event) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.tell(question(reply)).await;
        answer.await.ok()
    }
}
