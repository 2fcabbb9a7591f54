use alloc::vec::Vec;

use super::protocol::{FromPlayer, RoundView, ToPlayer};
use crate::api::{MatchDetail, RoomPlayer};
use crate::message::Message;

/// How long there is between a match's start and its first word or tick.
pub const COUNTDOWN_MS: u64 = 3000;
/// Once everyone else is done, a player with no socket is waited for until they have been away this long.
pub(super) const PATIENCE_MS: u64 = 15_000;

/// One round of any game. Players are known by their seats in the room.
pub trait Match: Send {
    /// How far it has got.
    fn phase(&self) -> Phase;

    /// When [`Self::advance`] next has something to do.
    fn due_at(&self) -> u64;

    /// Does what has become due.
    fn advance(&mut self, now: u64, out: &mut Outbox);

    /// Notes whether a seat has a socket. A match that takes latecomers lets a new one in.
    fn attend(&mut self, _seat: u32, _is_online: bool, _now: u64, _out: &mut Outbox) {}

    /// Takes a player's message, or refuses it and changes nothing.
    fn input(
        &mut self,
        seat: u32,
        input: &FromPlayer,
        now: u64,
        out: &mut Outbox,
    ) -> Result<(), Message>;

    /// Ends one player's part.
    fn give_up(&mut self, seat: u32, out: &mut Outbox);

    /// Like [`Self::give_up`], for a player whom the host has removed.
    fn remove(&mut self, seat: u32, out: &mut Outbox) {
        self.give_up(seat, out);
    }

    /// Ends it now, as things stand.
    fn end(&mut self, out: &mut Outbox);

    /// Leaves one of its words with nothing but its spelling.
    fn strike_meanings(&mut self, _word: usize) {}

    /// Its players, the best first, with what the match knows of them.
    fn placings(&self) -> Vec<RoomPlayer>;

    /// What the match knows of a [`RoundView`], for a seat or for someone who watches.
    fn view(&self, seat: Option<u32>, now: u64) -> RoundView;

    /// What a socket needs in order to show the match as it stands.
    fn briefing(&self, seat: Option<u32>, now: u64) -> Vec<ToPlayer>;

    /// All that happened, to be stored.
    fn detail(&self) -> MatchDetail;
}

/// How far a match has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Phase {
    Countdown,
    Running,
    Over,
}

/// Someone who starts a match.
#[derive(Clone, Copy, Default)]
pub struct Entrant {
    /// Their seat in the room.
    pub seat: u32,
    /// A bot's level.
    pub bot: Option<u8>,
    /// From 0 to 3.
    pub handicap: u8,
}

/// What a room's sockets have yet to be told.
#[derive(Default)]
pub struct Outbox {
    /// Each is for one seat, or for everyone.
    pub messages: Vec<(Option<u32>, ToPlayer)>,
    /// What else has changed.
    pub change: Change,
}

/// How much of a room must be sent again.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Change {
    #[default]
    Nothing,
    Standings,
    Everything,
}

impl Outbox {
    /// Adds a message for one seat.
    pub fn tell(&mut self, seat: u32, message: ToPlayer) {
        self.messages.push((Some(seat), message));
    }

    /// Adds a message for the players, the host and those who watch.
    pub fn tell_all(&mut self, message: ToPlayer) {
        self.messages.push((None, message));
    }

    /// Notes a change, unless a larger one is noted already.
    pub fn note(&mut self, change: Change) {
        self.change = self.change.max(change);
    }
}

/// Sorts players by merit, the lowest first, and gives them their ranks.
pub(super) fn ranked<M: Ord>(mut players: Vec<(M, RoomPlayer)>) -> Vec<RoomPlayer> {
    players.sort_by(|one, other| one.0.cmp(&other.0));
    let rank = |merit: &M| players.partition_point(|it| it.0 < *merit) as u32 + 1;
    players.iter().map(|(merit, it)| RoomPlayer { rank: Some(rank(merit)), ..it.clone() }).collect()
}
