//! One seat of an [`Arena`](super::Arena), with what the server knows of it beyond its game.

use alloc::string::String;
use alloc::vec::Vec;

use super::matches::Entrant;
use super::protocol::SeatLog;
use crate::api::{MatchSetup, RoomPlayer, SeatPlay};
use crate::bots::Bot;
use crate::rng::Rng;
use crate::run::{RunError, Session, TICKS_PER_SECOND};
use crate::versus::{Seat, Versus};

pub struct Contestant<G: Versus> {
    /// Its seat in the room.
    pub number: u32,
    pub seat: Seat<G>,
    pub bot: Option<G::Bot>,
    /// The number of its last batch.
    pub batches: u32,
    /// The furthest tick that its player has reported.
    pub reported: u32,
    /// For how many ticks its game has waited for a player who does nothing.
    pub idle: u32,
    pub has_quit: bool,
    /// The sum of the attacks that it has been sent.
    pub received: u32,
    /// The attacks that are on their way to it: each one's place among its deliveries, and what is left of it.
    pub in_flight: Vec<(u32, u8)>,
    /// Its log's size, its ticks and its batches, as they last went out.
    announced: (usize, u32, u32),
}

impl<G: Versus> Contestant<G> {
    pub fn new(entrant: &Entrant, setup: &MatchSetup, rng: &mut Rng) -> Result<Self, RunError> {
        let mut session =
            Session::<G>::under_rules(setup.rules, String::new(), G::config(setup)?, setup.seed)?;
        for command in session.game().opening(entrant.handicap, rng) {
            session.command(command);
        }
        Ok(Self {
            number: entrant.seat,
            seat: Seat::new(session, Vec::new(), 0),
            bot: entrant.bot.map(|level| G::Bot::new(level, rng.below(u32::MAX))),
            batches: 0,
            reported: 0,
            idle: 0,
            has_quit: false,
            received: 0,
            in_flight: Vec::new(),
            announced: (0, 0, 0),
        })
    }

    pub fn game(&self) -> &G {
        self.seat.session().game()
    }

    pub fn is_out(&self) -> bool {
        self.has_quit || self.seat.session().is_over()
    }

    /// How long it has lasted. Ticks that the server played for an absent player do not count.
    pub fn lasted(&self) -> u32 {
        if self.bot.is_some() { self.seat.ticks() } else { self.seat.ticks().min(self.reported) }
    }

    /// Lets a bot play one tick.
    pub fn step_bot(&mut self) {
        let command = self.bot.as_mut().and_then(|bot| bot.act(self.seat.session().game()));
        self.seat.take_deliveries(u32::MAX);
        command.map(|command| self.seat.command(command));
        self.seat.advance_to(self.seat.ticks() + 1);
    }

    /// Sets an attack of its own against those that it has not yet taken. Returns how much cancelled.
    pub fn cross(&mut self, power: u8) -> u8 {
        let (taken, mut left) = (self.seat.taken(), power);
        self.in_flight.retain(|&(place, _)| place >= taken);
        for (_, amount) in &mut self.in_flight {
            let cancelled = left.min(*amount);
            (left, *amount) = (left - cancelled, *amount - cancelled);
        }
        power - left
    }

    /// Its log from byte `offset` on.
    pub fn log(&self, offset: usize) -> SeatLog {
        let run = self.seat.session().run();
        SeatLog(
            self.number,
            offset as u32,
            run.inputs.since(offset),
            run.ticks,
            self.batches,
            self.seat.taken(),
        )
    }

    /// What its log has gained since the last call, if anything has changed.
    pub fn news(&mut self) -> Option<SeatLog> {
        let state = (self.seat.session().run().inputs.size(), self.seat.ticks(), self.batches);
        let before = core::mem::replace(&mut self.announced, state);
        (before != state).then(|| self.log(before.0))
    }

    pub fn player(&self) -> RoomPlayer {
        let answers = self.game().word_answers();
        RoomPlayer {
            seat: self.number,
            correct: answers.map_or(0, |it| it.right),
            answered: answers.map_or(0, |it| it.count()),
            time_ms: self.lasted() * 1000 / TICKS_PER_SECOND,
            figures: Some(self.game().figures()),
            out: self.is_out(),
            quit: self.has_quit,
            ..RoomPlayer::default()
        }
    }

    pub fn play(&self) -> SeatPlay {
        let run = self.seat.session().run();
        SeatPlay {
            seat: self.number,
            answers: self.game().word_answers().map(|it| it.given.clone()).unwrap_or_default(),
            inputs: run.inputs.clone(),
            ticks: run.ticks,
        }
    }
}
