use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::protocol::{Standing, ToPlayer};
use super::round::{Placing, Round};
use crate::accounts::MAX_NAME_CHARS;
use crate::api::{Card, RoomRules};
use crate::message::{Code, Message};
use crate::text;

/// The most players in a room.
pub const SEATS: usize = 60;
/// The most rounds in a room, all of which it keeps for the host's report.
pub const ROUNDS: usize = 30;
/// The most people whom a room remembers, counting those who played and left, or were removed.
const MEMBERS: usize = 4 * SEATS;

/// What tells one person from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Identity {
    /// An account's id.
    Account(i64),
    /// A secret that a guest's device has made up.
    Guest(String),
}

/// Someone who has, or had, a seat.
#[derive(Clone)]
pub struct Member {
    /// No two who are seated have the same, whatever its case.
    pub name: String,
    /// `None` for a guest.
    pub username: Option<String>,
    identity: Identity,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Online,
    /// Seated, but with no socket.
    Away,
    Left,
    Removed,
}

/// Players who join by name and play rounds together. Each has a seat, whose number never changes.
#[derive(Clone)]
pub struct Room {
    /// What the next round will be.
    pub rules: RoomRules,
    members: BTreeMap<u32, Member>,
    host: Identity,
    last_seat: u32,
    rounds: Vec<Round>,
}

impl Member {
    fn is_seated(&self) -> bool {
        matches!(self.state, State::Online | State::Away)
    }
}

impl Room {
    /// An empty one.
    pub fn new(rules: RoomRules, host: Identity) -> Self {
        Self { rules, host, members: BTreeMap::new(), last_seat: 0, rounds: Vec::new() }
    }

    /// How many have a seat.
    pub fn players(&self) -> usize {
        self.members.values().filter(|it| it.is_seated()).count()
    }

    /// All that have started, in order.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Whoever has a placing with this seat.
    pub fn member(&self, seat: u32) -> &Member {
        &self.members[&seat]
    }

    /// The seat that someone has now.
    pub fn seat_of(&self, identity: &Identity) -> Option<u32> {
        self.find(identity).filter(|&seat| self.member(seat).is_seated())
    }

    /// Whether someone who has no seat could have one.
    pub fn admits(&self, identity: &Identity) -> Result<(), Message> {
        let is_removed = |it: &Member| it.identity == *identity && it.state == State::Removed;
        if self.members.values().any(is_removed) {
            Err(Code::RemovedFromRoom.into())
        } else if self.rules.locked && *identity != self.host {
            Err(Code::RoomLocked.into())
        } else if self.players() == SEATS || self.members.len() == MEMBERS {
            Err(Code::RoomFull.with(SEATS))
        } else {
            Ok(())
        }
    }

    /// Gives a seat, or the one that they have already. [`Self::attend`] puts them in it.
    pub fn join(
        &mut self,
        identity: &Identity,
        name: &str,
        username: Option<String>,
    ) -> Result<u32, Message> {
        if let Some(seat) = self.seat_of(identity) {
            return Ok(seat);
        }
        self.admits(identity)?;
        let name =
            text::within(name, MAX_NAME_CHARS).ok_or(Code::NameInvalid.with(MAX_NAME_CHARS))?;
        // Leaving and coming back gives no second try at a round, even under another name.
        let is_in_round =
            |&seat: &u32| self.is_playing() && self.rounds[self.rounds.len() - 1].has(seat);
        let (seat, name) = match self.find(identity).filter(is_in_round) {
            Some(seat) => (seat, self.member(seat).name.clone()),
            None => (self.last_seat + 1, name),
        };
        let key = text::key(&name);
        if self.members.values().any(|it| it.is_seated() && text::key(&it.name) == key) {
            return Err(Code::NameTaken.with(name));
        }
        // Another name on the same device is another person, who has results of their own.
        let is_same = |&seat: &u32| text::key(&self.member(seat).name) == key;
        let seat = self.find(identity).filter(is_same).unwrap_or(seat);
        self.last_seat = self.last_seat.max(seat);
        let member = Member { name, username, identity: identity.clone(), state: State::Away };
        self.members.insert(seat, member);
        Ok(seat)
    }

    /// Notes whether a seated player has a socket. One who has is let into the round under way.
    pub fn attend(&mut self, seat: u32, is_online: bool, now: u64) {
        let Some(member) = self.members.get_mut(&seat).filter(|it| it.is_seated()) else { return };
        member.state = if is_online { State::Online } else { State::Away };
        if let Some(round) = self.rounds.last_mut().filter(|_| is_online) {
            round.admit(seat, now);
        }
    }

    /// Frees a seat. What its player has done stays in the results.
    pub fn leave(&mut self, seat: u32) {
        let Some(member) = self.members.get_mut(&seat).filter(|it| it.is_seated()) else { return };
        member.state = State::Left;
        self.give_up(seat);
        if !self.rounds.iter().any(|round| round.has(seat)) {
            self.members.remove(&seat);
        }
    }

    /// Takes someone out of the room and its results, for good unless it is the host. Returns who it was.
    pub fn remove(&mut self, seat: u32) -> Result<Identity, Message> {
        let member = self.members.get_mut(&seat).ok_or(Code::SeatNotFound)?;
        member.state = if member.identity == self.host { State::Left } else { State::Removed };
        self.rounds.iter_mut().for_each(|round| round.strike_out(seat));
        Ok(member.identity.clone())
    }

    /// Counts down to a round for whoever is online. There must be a word.
    pub fn start(&mut self, words: Vec<Card>, now: u64) -> Result<(), Message> {
        let online = self.members.iter().filter(|(_, it)| it.state == State::Online);
        if self.is_playing() {
            return Err(Code::RoundRunning.into());
        } else if self.rounds.len() == ROUNDS {
            return Err(Code::TooManyRounds.with(ROUNDS));
        } else if online.clone().next().is_none() {
            return Err(Code::RoomEmpty.into());
        }
        let mut round = Round::new(self.rounds.len() as u32 + 1, self.rules.clone(), words, now);
        online.for_each(|(&seat, _)| round.admit(seat, now));
        self.rounds.push(round);
        Ok(())
    }

    /// Whether a round is under way.
    pub fn is_playing(&self) -> bool {
        self.rounds.last().is_some_and(|round| !round.is_over())
    }

    /// Cuts short the round under way.
    pub fn end_round(&mut self) {
        self.rounds.last_mut().into_iter().for_each(Round::end);
    }

    /// Does whatever has come due. Returns whether everyone needs a new [`Self::briefing`].
    pub fn advance(&mut self, now: u64) -> bool {
        self.rounds.last_mut().is_some_and(|round| round.advance(now))
    }

    /// Judges an answer. Returns what to tell its player.
    pub fn answer(
        &mut self,
        seat: u32,
        index: u32,
        text: &str,
        now: u64,
    ) -> Result<Vec<ToPlayer>, Message> {
        self.rounds.last_mut().ok_or(Code::WrongIndex)?.answer(seat, index, text, now)
    }

    /// Notes that a word has vanished early.
    pub fn dismiss(&mut self, seat: u32, index: u32) {
        self.rounds.last_mut().into_iter().for_each(|round| round.dismiss(seat, index));
    }

    /// The player keeps what they have, and is taken to have used all the time.
    pub fn give_up(&mut self, seat: u32) {
        self.rounds.last_mut().into_iter().for_each(|round| round.give_up(seat));
    }

    /// Those of the latest round in their order, and then whoever else is seated.
    pub fn standings(&self) -> Vec<Standing> {
        let round = self.rounds.last();
        let bare = |seat: u32| {
            let Member { name, state, .. } = self.member(seat);
            let online = *state == State::Online;
            Standing { seat, name: name.clone(), online, ..Standing::default() }
        };
        let placed = |Placing { seat, rank, performance }| Standing {
            rank: Some(rank),
            correct: performance.correct,
            answered: performance.marks.len() as u32,
            time_ms: performance.time_ms,
            ..bare(seat)
        };
        let is_waiting = |&(&seat, member): &(&u32, &Member)| {
            member.is_seated() && round.is_none_or(|round| !round.has(seat))
        };
        let waiting = self.members.iter().filter(is_waiting).map(|(&seat, _)| bare(seat));
        round.into_iter().flat_map(Round::placings).map(placed).chain(waiting).collect()
    }

    /// How things stand, for a seat or else for the host. A player with words left to answer is
    /// told of nobody else, which keeps a full room's traffic small.
    pub fn view(&self, seat: Option<u32>, standings: &[Standing], now: u64) -> ToPlayer {
        let round = self.rounds.last().map(|round| round.view(seat, now));
        let is_busy = round.as_ref().is_some_and(|it| it.playing);
        let shown = standings.iter().filter(|it| !is_busy || Some(it.seat) == seat);
        ToPlayer::Standings { seat, round, players: shown.cloned().collect() }
    }

    /// What follows a [`Self::view`] for someone who has just come, or when a round starts or ends.
    pub fn briefing(&self, seat: Option<u32>, now: u64) -> Option<ToPlayer> {
        let round = self.rounds.last()?;
        round.recap(seat).or_else(|| round.task(seat?, now))
    }

    /// The latest, since several people may have taken turns on one device.
    fn find(&self, identity: &Identity) -> Option<u32> {
        self.members.iter().rfind(|(_, it)| it.identity == *identity).map(|(&seat, _)| seat)
    }
}
