use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use crate::api::{RoomPlayer, RoomRules};
use crate::live::matches::{Change, Match, Outbox, Phase};
use crate::live::roster::{Identity, Roster};

/// People who play one match after another. Each method leaves what must be sent in [`Self::out`].
pub struct Room {
    /// What its sockets have yet to be told.
    pub out: Outbox,
    pub(super) rules: RoomRules,
    pub(super) roster: Roster,
    /// A room that quick match made has none.
    pub(super) host: Option<Identity>,
    pub(super) round: Option<Round>,
    /// How many rounds have started, leaving out those that were called off.
    pub(super) rounds: u32,
    /// When the next round of a duel starts, and its two seats.
    pub(super) duel: Option<(u64, Vec<u32>)>,
}

/// A room's latest match.
pub struct Round {
    /// Counted from 1.
    pub number: u32,
    /// The room's rules as they were when it started.
    pub rules: RoomRules,
    /// Whether it changes its players' ratings.
    pub is_rated: bool,
    /// The seats that were still playing when the host cut in. They are not rated against each other.
    pub undecided: Vec<u32>,
    pub(super) game: Box<dyn Match>,
    /// By seat.
    pub(super) entries: BTreeMap<u32, Entry>,
    /// The seats that were offline when it started.
    pub(super) absent: Vec<u32>,
    /// How it ended, once that has been stored. Nothing that happens later changes this.
    pub(super) result: Option<RoundResult>,
}

/// How a member stood when they came into a round.
pub(super) struct Entry {
    pub team: Option<u32>,
    pub handicap: u8,
    pub round_before: u32,
}

pub(super) struct RoundResult {
    /// Its id in the store, unless storing it failed.
    pub id: Option<String>,
    pub players: Vec<RoomPlayer>,
}

impl Round {
    /// The match.
    pub fn game(&self) -> &dyn Match {
        &*self.game
    }
}

impl Room {
    /// A room with no players, which takes up to `capacity`.
    pub fn new(rules: RoomRules, host: Option<Identity>, capacity: usize) -> Self {
        let (out, roster) = (Outbox::default(), Roster::new(capacity));
        Self { out, rules, roster, host, round: None, rounds: 0, duel: None }
    }

    /// The rules for the next round.
    pub fn rules(&self) -> &RoomRules {
        &self.rules
    }

    /// Its people.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Who manages it.
    pub fn host(&self) -> Option<&Identity> {
        self.host.as_ref()
    }

    /// The round that is under way, or else the last.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// How many rounds have started.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Whether a round has started, and its result is not yet out.
    pub fn is_playing(&self) -> bool {
        self.round.as_ref().is_some_and(|round| round.result.is_none())
    }

    /// A round under way keeps the rules that it started with.
    pub fn set_rules(&mut self, rules: RoomRules) {
        self.duel.take_if(|_| rules.wins != self.rules.wins || !rules.is_same_game(&self.rules));
        if rules.teams != self.rules.teams {
            self.roster.fill_teams(1);
            self.roster.fill_teams(rules.teams);
        }
        self.rules = rules;
        self.out.note(Change::Everything);
    }

    /// Does something to the match, if one is under way.
    pub(super) fn with_match<T>(
        &mut self,
        act: impl FnOnce(&mut dyn Match, &mut Outbox) -> T,
    ) -> Option<T> {
        let round = self.round.as_mut().filter(|it| it.game.phase() != Phase::Over)?;
        Some(act(&mut *round.game, &mut self.out))
    }

    pub(super) fn host_seat(&self) -> Option<u32> {
        self.roster.seat_of(self.host.as_ref()?)
    }

    /// Notes that a seat is in the round under way.
    pub(super) fn enter(&mut self, seat: u32) {
        let Some((round, member)) = self.round.as_mut().zip(self.roster.members.get_mut(&seat))
        else {
            return;
        };
        let round_before = core::mem::replace(&mut member.last_round, round.number);
        let entry = Entry { team: member.team, handicap: member.handicap, round_before };
        round.entries.entry(seat).or_insert(entry);
    }

    /// Call it before the host cuts into a match. A host who plays in a rated one gives up first, so that they can
    /// neither take a win nor escape a loss this way.
    pub(super) fn interrupt(&mut self) {
        let host = self.host_seat();
        let Some(round) =
            self.round.as_mut().filter(|it| it.is_rated && it.game.phase() != Phase::Over)
        else {
            return;
        };
        if round.game.phase() == Phase::Countdown {
            round.is_rated = false;
            return;
        }
        host.into_iter().for_each(|seat| round.game.give_up(seat, &mut self.out));
        let playing =
            Vec::from_iter(round.game.placings().iter().filter(|it| !it.out).map(|it| it.seat));
        if playing.len() <= 1 {
            round.game.end(&mut self.out);
        }
        round.undecided.extend(playing);
    }
}
