use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::rules::Versus;
use crate::run::{Log, Session};

/// What a player did over a few ticks. Its fields have short names in JSON, since six go up every second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Batch {
    /// It rises from 1, so that a batch that is sent again is played once.
    #[serde(rename = "n")]
    pub number: u32,
    /// How many of the server's commands the player had taken when it began.
    pub taken: u32,
    /// The tick at which it began.
    pub from: u32,
    /// The player's commands. The first one's wait counts from `from`.
    pub log: Log,
    /// The tick at which it ended.
    pub to: u32,
}

/// One player's game in a match. The server and the player's device step it by the same rules.
#[derive(Clone)]
pub struct Seat<G: Versus> {
    pub(super) session: Session<G>,
    /// Every command that the server has sent it, with the tick at which it is taken at the latest.
    pub(super) deliveries: Vec<(u32, G::Command)>,
    pub(super) taken: u32,
    /// What the player has saved up to spend on commands.
    credit: u32,
}

impl<G: Versus> Seat<G> {
    /// What each tick adds to a player's credit. See [`Versus::cost`].
    pub const CREDIT_A_TICK: u32 = 5;
    const MOST_CREDIT: u32 = 1200;

    /// A seat whose session has taken this many of its deliveries.
    pub fn new(session: Session<G>, deliveries: Vec<(u32, G::Command)>, taken: u32) -> Self {
        Self { session, deliveries, taken, credit: Self::MOST_CREDIT }
    }

    /// The game, and its log.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// How many ticks it has played.
    pub fn ticks(&self) -> u32 {
        self.session.run().ticks
    }

    /// Every command that the server has sent it, with the tick at which it is taken at the latest.
    pub fn deliveries(&self) -> &[(u32, G::Command)] {
        &self.deliveries
    }

    /// How many of those it has taken.
    pub fn taken(&self) -> u32 {
        self.taken
    }

    /// Adds a command from the server.
    pub fn deliver(&mut self, due: u32, command: G::Command) {
        self.deliveries.push((due, command));
    }

    /// Takes the oldest event that has not been taken yet.
    pub fn next_event(&mut self) -> Option<G::Event> {
        self.session.next_event()
    }

    /// Carries out a player's command, unless it is the server's to give, too dear or not possible.
    pub fn command(&mut self, command: G::Command) -> bool {
        let left = G::cost(command).and_then(|cost| self.credit.checked_sub(cost));
        let left = left.filter(|_| !self.session.is_over() && self.session.command(command));
        self.credit = left.unwrap_or(self.credit);
        left.is_some()
    }

    /// Takes deliveries until this many have been taken, or none is left.
    pub fn take_deliveries(&mut self, count: u32) {
        for &(_, command) in self.deliveries.iter().take(count as usize).skip(self.taken as usize) {
            self.session.command(command);
            self.taken += 1;
        }
    }

    /// Lets time pass. A delivery that falls due on the way is taken, whether the player has it or not.
    pub fn advance_to(&mut self, tick: u32) {
        while self.ticks() < tick && !self.session.is_over() {
            while self.deliveries.get(self.taken as usize).is_some_and(|it| it.0 <= self.ticks()) {
                self.take_deliveries(self.taken + 1);
            }
            self.session.tick();
            self.credit = (self.credit + Self::CREDIT_A_TICK).min(Self::MOST_CREDIT);
        }
    }

    /// Plays a batch, but not past tick `limit`. A command whose tick has passed is played now.
    pub fn play(&mut self, batch: &Batch, limit: u32) {
        let mut tick = batch.from;
        self.advance_to(tick.min(limit));
        self.take_deliveries(batch.taken);
        for (wait, command) in batch.log.entries() {
            tick = tick.saturating_add(wait);
            self.advance_to(tick.min(limit));
            self.command(command);
        }
        self.advance_to(batch.to.min(limit));
    }
}
