//! The matchmaker's data.

use std::collections::{HashMap, VecDeque};
use std::time::Instant;

use shared::live::Matchmaker;
use shared::live::protocol::ToPlayer;
use tokio::sync::mpsc;

use super::events::{Event, Profile};
use super::presence::Presence;
use super::quick::QuickMatch;
use crate::clock;
use crate::live::recorder::Recorder;
use crate::live::registry::Registry;
use crate::live::room::RoomHandle;
use crate::store::{DealtCard, Store};

pub(super) struct Player {
    pub profile: Profile,
    pub presence: Presence,
    /// The room of their battle, until its result is out.
    pub battle: Option<RoomHandle>,
    pub last_opponent: Option<i64>,
    /// When they will be forgotten, if they are offline after a battle.
    pub leaves_at: Option<u64>,
}

pub struct MatchmakerTask {
    /// The players who are online, in a battle, or may be reloading after one.
    pub(super) players: HashMap<i64, Player>,
    /// Each time that was given as a player's `leaves_at`, in order.
    pub(super) leaving: VecDeque<(u64, i64)>,
    pub(super) queue: Matchmaker,
    pub(super) quick: QuickMatch,
    pub(super) battles: u32,
    pub(super) is_paused: bool,
    pub(super) is_stopping: bool,
    /// Words for new battles, and when they were drawn. Nobody is paired until there are some.
    pub(super) drawn_words: Option<(Vec<DealtCard>, u64)>,
    /// Whether a setter was stopped during the current fetch, whose words must then be discarded.
    pub(super) is_fetch_stale: bool,
    pub(super) is_fetching: bool,
    pub(super) store: Store,
    pub(super) recorder: Recorder,
    /// Its own inbox, for the work that it starts.
    pub(super) events: mpsc::Sender<Event>,
    began: Instant,
}

impl MatchmakerTask {
    pub fn new(
        store: Store,
        recorder: Recorder,
        registry: Registry,
        events: mpsc::Sender<Event>,
    ) -> Self {
        Self {
            players: HashMap::new(),
            leaving: VecDeque::new(),
            queue: Matchmaker::default(),
            quick: QuickMatch::new(registry),
            battles: 0,
            is_paused: false,
            is_stopping: false,
            drawn_words: None,
            is_fetch_stale: false,
            is_fetching: false,
            store,
            recorder,
            events,
            began: clock::now(),
        }
    }

    pub(super) fn now(&self) -> u64 {
        (clock::now() - self.began).as_millis() as u64
    }

    pub(super) fn send(&self, id: i64, message: ToPlayer) {
        if let Some(player) = self.players.get(&id) {
            player.presence.send(message);
        }
    }

    /// Does slow work in a task of its own, and handles the event that it gives.
    pub(super) fn spawn(&self, work: impl Future<Output = Option<Event>> + Send + 'static) {
        let events = self.events.clone();
        tokio::spawn(async move {
            if let Some(event) = work.await {
                let _ = events.send(event).await;
            }
        });
    }
}
