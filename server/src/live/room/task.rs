//! A room's data, and its timeouts.

use std::time::Instant;

use shared::api::{RoomGame, RoomRules, RoomSummary};
use shared::live::protocol::ToPlayer;
use shared::live::{Change, Identity, Room};
use tokio::sync::watch;

use super::names::Accounts;
use crate::auth::random_id;
use crate::clock;
use crate::live::connection::{CloseReason, Connection};
use crate::privacy::{Person, Viewer};
use crate::store::DealtCard;

const MINUTE_MS: u64 = 60_000;
/// Standings go out no more often than this, however many answers come.
pub(super) const STANDINGS_INTERVAL_MS: u64 = 400;
/// A room closes after this long with no join and no round.
const IDLE_MS: u64 = 4 * 60 * MINUTE_MS;
/// A host who plays Blocks, Link or Garden and has no socket for this long has left.
const HOST_ABSENCE_MS: u64 = MINUTE_MS;

#[derive(Clone, Copy, PartialEq)]
pub enum RoomKind {
    /// Someone opened it.
    Hosted,
    /// The matchmaker made it for two players of Blocks or Link, who come to it by its code.
    Quick,
    /// The matchmaker made it for one battle, and lends it the players' sockets. They get only the battle's messages.
    Battle,
}

/// Someone who comes to a room.
#[derive(Clone)]
pub struct Visitor {
    pub identity: Identity,
    /// Their account, if they have one.
    pub person: Option<Person>,
    pub viewer: Viewer,
}

/// A socket in a room.
pub struct RoomSocket {
    pub(super) connection: Connection,
    pub(super) identity: Identity,
    pub(super) viewer: Viewer,
    /// The seat that is played from here. No other socket has it.
    pub(super) seat: Option<u32>,
}

pub struct RoomTask {
    /// Tells its stored matches from those of a later room with the same code.
    pub id: String,
    /// Whether the room may pass to a guest.
    pub guests_may_host: bool,
    pub(super) kind: RoomKind,
    pub(super) code: String,
    pub(super) room: Room,
    pub(super) accounts: Accounts,
    /// For the registry, which counts each host's rooms.
    pub(super) host: watch::Sender<Option<Identity>>,
    /// The tab in which the host last played. Their other tabs, such as a projector's, only watch.
    pub(super) host_tab: Option<String>,
    /// Who hosted when the latest round started.
    pub(super) round_host: Option<Identity>,
    /// Who owns the list that the rules name.
    pub(super) list_owner: Option<i64>,
    /// The latest round's words, with their authors, and the ids of the words of recent rounds.
    pub(super) dealt: Vec<DealtCard>,
    pub(super) used_words: Vec<i64>,
    pub(super) sockets: Vec<RoomSocket>,
    /// Whether a round was under way on the node that last had the room, and none has started since.
    pub(super) has_lost_round: bool,
    /// Why the room is about to close.
    pub(super) closing: Option<CloseReason>,
    opened_at: Instant,
    pub(super) standings_sent_at: u64,
    pub(super) used_at: u64,
    /// When it last had a socket, and when its host last had one.
    pub(super) visited_at: u64,
    pub(super) host_seen_at: u64,
}

impl RoomTask {
    pub fn new(
        kind: RoomKind,
        code: String,
        rules: RoomRules,
        host: Option<Visitor>,
        capacity: usize,
    ) -> Self {
        let (mut accounts, identity) =
            (Accounts::default(), host.as_ref().map(|it| it.identity.clone()));
        host.and_then(|it| it.person).into_iter().for_each(|it| accounts.add(it));
        Self {
            id: random_id(),
            guests_may_host: false,
            kind,
            code,
            room: Room::new(rules, identity.clone(), capacity),
            accounts,
            host: watch::Sender::new(identity),
            host_tab: None,
            round_host: None,
            list_owner: None,
            dealt: Vec::new(),
            used_words: Vec::new(),
            sockets: Vec::new(),
            has_lost_round: false,
            closing: None,
            opened_at: clock::now(),
            standings_sent_at: 0,
            used_at: 0,
            visited_at: 0,
            host_seen_at: 0,
        }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn watch_host(&self) -> watch::Receiver<Option<Identity>> {
        self.host.subscribe()
    }

    pub fn summary(&self, viewer: Viewer) -> RoomSummary {
        let (roster, host) = (self.room.roster(), self.room.host());
        let nickname = host.and_then(|it| Some(self.accounts.names(viewer, it)?.nickname));
        let seat_name = || Some(roster.member(roster.seat_of(host?)?).name.clone());
        RoomSummary {
            code: self.code.clone(),
            host: nickname.or_else(seat_name).unwrap_or_default(),
            rules: self.room.rules().clone(),
            players: roster.seated().count() as u32,
            rounds: self.room.rounds(),
            quick: self.kind == RoomKind::Quick,
        }
    }

    /// Ends and stores the round under way, and closes the room.
    pub fn close(&mut self) {
        self.room.end_round();
        self.closing = Some(CloseReason::NoRoom);
    }

    /// Voids the round under way, and closes the room, since the server is stopping.
    pub fn stop(&mut self) {
        if self.room.is_playing() {
            self.room.drop_round();
            self.room.out.tell_all(ToPlayer::Void);
        }
        self.room.out.change = Change::Nothing;
        self.closing = Some(CloseReason::Restarting);
    }

    pub(super) fn now(&self) -> u64 {
        (clock::now() - self.opened_at).as_millis() as u64
    }

    /// When the room next has something to do unasked.
    pub(super) fn due_at(&self) -> u64 {
        let standings = (self.room.out.change == Change::Standings)
            .then_some(self.standings_sent_at + STANDINGS_INTERVAL_MS);
        [standings, self.host_leaves_at(), Some(self.closes_at())]
            .into_iter()
            .flatten()
            .fold(self.room.due_at(), u64::min)
    }

    /// A battle goes on with no socket, and ends its room itself.
    pub(super) fn closes_at(&self) -> u64 {
        let empty_minutes = match (self.kind, self.room.host()) {
            (RoomKind::Hosted, Some(Identity::Account(_))) => 30,
            _ => 5,
        };
        let empty = if self.sockets.is_empty() {
            self.visited_at + empty_minutes * MINUTE_MS
        } else {
            u64::MAX
        };
        empty.min(self.used_at + IDLE_MS)
    }

    pub(super) fn host_leaves_at(&self) -> Option<u64> {
        let is_gone = !self.sockets.iter().any(|it| self.is_host(&it.identity));
        let since = self
            .room
            .host_away_since()
            .filter(|_| is_gone && self.room.rules().game != RoomGame::Words)?;
        Some(since.max(self.host_seen_at) + HOST_ABSENCE_MS)
    }

    pub(super) fn is_host(&self, identity: &Identity) -> bool {
        self.room.host() == Some(identity)
    }
}
