use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use serde::{Deserialize, Serialize};

use crate::accounts::MAX_NAME_CHARS;
use crate::api::RoomPlayer;
use crate::message::{Code, Message};
use crate::text;

/// The most players in a room.
pub const SEATS: usize = 60;
/// The most people whom a room remembers, counting those who played and left, or were banned.
const MEMBERS: usize = 4 * SEATS;
/// One fewer than the largest match that has bots.
const MOST_BOTS: usize = 7;
/// After this many refusals, nobody can trouble the host about that seat again.
const MOST_REFUSED_CLAIMS: u32 = 3;

/// What tells one person from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Identity {
    /// An account's id.
    Account(i64),
    /// The hash of a secret that a guest's device has made up.
    Guest(String),
    /// A bot of this level.
    Bot(u8),
}

/// Someone who has, or had, a seat.
#[derive(Clone, Serialize, Deserialize)]
pub struct Member {
    /// The name that others see. It is unique among seated people, ignoring case.
    pub name: String,
    /// Who they are.
    pub identity: Identity,
    /// Whether they had the seat as a guest, so that everyone has seen its name.
    pub was_guest: bool,
    pub(super) state: State,
    pub(super) team: Option<u32>,
    pub(super) handicap: u8,
    pub(super) points: u32,
    /// In the duel under way.
    pub(super) wins: u32,
    /// The number of the last round that they were in, or 0.
    pub(super) last_round: u32,
    pub(super) is_ready: bool,
    /// Who has asked the host for this seat.
    pub(super) claimant: Option<Identity>,
    pub(super) refused_claims: u32,
    pub(super) may_emote_at: u64,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum State {
    Online,
    /// Seated, but with no socket since this time.
    Away(u64),
    Left,
    Banned,
}

/// A room's people. Each has a seat, whose number never changes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Roster {
    pub(super) members: BTreeMap<u32, Member>,
    capacity: usize,
    last_seat: u32,
}

impl Identity {
    /// The account's id, if it is an account.
    pub fn account(&self) -> Option<i64> {
        if let Self::Account(id) = *self { Some(id) } else { None }
    }
}

impl Member {
    pub(super) fn is_seated(&self) -> bool {
        matches!(self.state, State::Online | State::Away(_))
    }

    pub(super) fn bot(&self) -> Option<u8> {
        if let Identity::Bot(level) = self.identity { Some(level) } else { None }
    }

    /// Adds what the room knows of them to what their match does.
    pub(super) fn describe(&self, player: RoomPlayer) -> RoomPlayer {
        RoomPlayer {
            name: self.name.clone(),
            online: self.state == State::Online,
            left: !self.is_seated(),
            bot: self.bot(),
            team: self.team,
            handicap: self.handicap,
            points: self.points,
            wins: self.wins,
            ready: self.is_ready,
            claimed: self.claimant.is_some(),
            ..player
        }
    }
}

impl Roster {
    pub(super) fn new(capacity: usize) -> Self {
        Self { members: BTreeMap::new(), capacity, last_seat: 0 }
    }

    /// Everyone who has a seat now, bots included.
    pub fn seated(&self) -> impl Iterator<Item = (u32, &Member)> + Clone {
        self.members.iter().filter(|(_, it)| it.is_seated()).map(|(&seat, it)| (seat, it))
    }

    /// Everyone whom it remembers, seated or not.
    pub fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.members.values().map(|it| &it.identity)
    }

    /// The member with this seat number. It must come from the room's standings.
    pub fn member(&self, seat: u32) -> &Member {
        &self.members[&seat]
    }

    /// The seat that someone has now.
    pub fn seat_of(&self, identity: &Identity) -> Option<u32> {
        self.find(identity).filter(|&seat| self.member(seat).is_seated())
    }

    /// Whether someone is waiting for the host to give them a seat.
    pub fn is_claiming(&self, identity: &Identity) -> bool {
        self.members.values().any(|it| it.claimant.as_ref() == Some(identity))
    }

    pub(super) fn seated_mut(&mut self, seat: u32) -> Result<&mut Member, Message> {
        Ok(self.members.get_mut(&seat).filter(|it| it.is_seated()).ok_or(Code::SeatNotFound)?)
    }

    pub(super) fn refuse_banned(&self, identity: &Identity) -> Result<(), Message> {
        match self.members.values().any(|it| it.identity == *identity && it.state == State::Banned)
        {
            true => Err(Code::RemovedFromRoom.into()),
            false => Ok(()),
        }
    }

    pub(super) fn check_space(&self) -> Result<(), Message> {
        match self.seated().count() >= self.capacity || self.members.len() >= MEMBERS {
            true => Err(Code::RoomFull.with(self.capacity)),
            false => Ok(()),
        }
    }

    /// Seats someone who has no seat. `running` is the number of the round under way.
    pub(super) fn join(
        &mut self,
        identity: &Identity,
        name: &str,
        running: Option<u32>,
        now: u64,
    ) -> Result<u32, Message> {
        let name =
            text::within(name, MAX_NAME_CHARS).ok_or(Code::NameInvalid.with(MAX_NAME_CHARS))?;
        // Leaving and coming back gives no second try at a round, even under another name.
        let before = self.find(identity);
        let in_round = before.filter(|&seat| Some(self.member(seat).last_round) == running);
        let name = in_round.map_or(name, |seat| self.member(seat).name.clone());
        if self.named(&name).is_some() {
            return Err(Code::NameTaken.with(name));
        }
        // Another name on the same device is another person, who has results of their own.
        match before.filter(|&seat| text::key(&self.member(seat).name) == text::key(&name)) {
            Some(seat) => {
                self.members.entry(seat).and_modify(|it| it.state = State::Away(now));
                Ok(seat)
            }
            None => Ok(self.add(identity.clone(), name, now)),
        }
    }

    /// Gives a new seat, with no check.
    pub(super) fn add(&mut self, identity: Identity, name: String, now: u64) -> u32 {
        let state =
            if matches!(identity, Identity::Bot(_)) { State::Online } else { State::Away(now) };
        let member = Member {
            name,
            identity,
            state,
            team: None,
            handicap: 0,
            points: 0,
            wins: 0,
            last_round: 0,
            is_ready: false,
            claimant: None,
            refused_claims: 0,
            was_guest: false,
            may_emote_at: 0,
        };
        self.last_seat += 1;
        self.members.insert(self.last_seat, member);
        self.last_seat
    }

    pub(super) fn add_bot(&mut self, level: u8) -> Result<u32, Message> {
        self.check_space()?;
        if self.seated().filter(|(_, it)| it.bot().is_some()).count() == MOST_BOTS {
            return Err(Code::TooManyBots.with(MOST_BOTS));
        }
        // Bots of one level are told apart by a letter.
        let names = ["", " B", " C", " D", " E", " F", " G"].map(|it| format!("Bot {level}{it}"));
        let name = names.into_iter().find(|name| self.seated().all(|(_, it)| it.name != *name));
        Ok(self.add(Identity::Bot(level), name.unwrap_or_else(|| format!("Bot {level}")), 0))
    }

    /// Frees a seat. Its member is forgotten unless they have played or are banned.
    pub(super) fn vacate(&mut self, seat: u32, state: State) {
        self.members.entry(seat).and_modify(|it| (it.state, it.claimant) = (state, None));
        self.members
            .retain(|_, it| it.is_seated() || it.last_round > 0 || it.state == State::Banned);
    }

    /// Notes that someone wants the seat of the guest with this name. The first to ask is heard.
    /// In a locked room, only the seat of one who is away can be claimed.
    pub(super) fn claim(
        &mut self,
        identity: &Identity,
        name: &str,
        is_locked: bool,
    ) -> Result<(), Message> {
        self.refuse_banned(identity)?;
        self.withdraw_claim(identity);
        let seat = self.named(name).filter(|_| self.seat_of(identity).is_none());
        let member = seat.and_then(|seat| self.members.get_mut(&seat));
        let member =
            member.filter(|it| matches!(it.identity, Identity::Guest(_)) && it.claimant.is_none());
        let member = member.filter(|it| {
            it.refused_claims < MOST_REFUSED_CLAIMS && !(is_locked && it.state == State::Online)
        });
        member.ok_or(Code::NothingToClaim.with(name))?.claimant = Some(identity.clone());
        Ok(())
    }

    pub(super) fn withdraw_claim(&mut self, identity: &Identity) {
        self.members.values_mut().for_each(|it| _ = it.claimant.take_if(|it| it == identity));
    }

    /// Puts each seated person who has no team, or one that no longer exists, in the smallest.
    pub(super) fn fill_teams(&mut self, teams: u32) {
        self.members
            .values_mut()
            .for_each(|it| _ = it.team.take_if(|&mut it| teams == 1 || it > teams));
        let is_free = |it: &Member| teams > 1 && it.team.is_none() && it.bot().is_none();
        loop {
            let Some((seat, _)) = self.seated().find(|(_, it)| is_free(it)) else { return };
            let size = |&team: &u32| self.seated().filter(|(_, it)| it.team == Some(team)).count();
            let smallest = (1..=teams).min_by_key(size);
            self.members.entry(seat).and_modify(|it| it.team = smallest);
        }
    }

    /// The seated person with this name.
    fn named(&self, name: &str) -> Option<u32> {
        let (key, mut people) =
            (text::key(name), self.seated().filter(|(_, it)| it.bot().is_none()));
        people.find(|(_, it)| text::key(&it.name) == key).map(|(seat, _)| seat)
    }

    /// An identity's present seat, or else its latest. It can have several, if people took turns on one device.
    fn find(&self, identity: &Identity) -> Option<u32> {
        let theirs = self.members.iter().filter(|(_, it)| it.identity == *identity);
        theirs.max_by_key(|(_, it)| it.is_seated()).map(|(&seat, _)| seat)
    }
}
