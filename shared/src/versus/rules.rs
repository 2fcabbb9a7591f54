use alloc::string::String;
use alloc::vec::Vec;

use crate::api::{Figures, MatchSetup, RoomGame};
use crate::bots::Bot;
use crate::quiz::Answers;
use crate::rng::Rng;
use crate::run::{Game, Log, Run, RunError, TICKS_PER_SECOND};

/// How a match is decided.
#[derive(Clone, Copy, PartialEq)]
pub enum Contest {
    /// The game that lasts longest wins.
    LastStanding,
    /// The first game to end wins, and ends the match.
    FirstToFinish,
    /// Every game is played out, and the best score wins.
    BestScore,
}

/// What a game adds in order to be played in a match. A game whose players never touch each other needs only
/// the items that have no default.
pub trait Versus: Game<Config: Send, Command: Send, Event: Send> + Send + 'static {
    /// Its name in a room's rules.
    const GAME: RoomGame;
    /// How its matches are decided.
    const CONTEST: Contest;
    /// If its seats wait until all [are ready](Self::is_ready), the command that starts them.
    const START: Option<Self::Command> = None;

    /// Its bots.
    type Bot: Bot<Self>;

    /// The config of every seat.
    fn config(setup: &MatchSetup) -> Result<Self::Config, RunError>;

    /// How a seat is doing.
    fn figures(&self) -> Figures;

    /// A seat's answers, in a game with words.
    fn word_answers(&self) -> Option<&Answers> {
        None
    }

    /// Whether a seat has done what comes before [`Self::START`].
    fn is_ready(&self) -> bool {
        true
    }

    /// Whether it is in a pause, in which the match can end with no points on their way.
    fn is_at_rest(&self) -> bool {
        false
    }

    /// Whether it stands still until its player answers or chooses.
    fn awaits_player(&self) -> bool {
        false
    }

    /// The commands that the server gives a seat before its first tick.
    fn opening(&self, _handicap: u8, _rng: &mut Rng) -> Vec<Self::Command> {
        Vec::new()
    }

    /// What a command takes of the [`Seat::CREDIT_A_TICK`](super::Seat::CREDIT_A_TICK) that a player may spend.
    /// `None` for a command that only the server gives.
    fn cost(_command: Self::Command) -> Option<u32> {
        Some(5)
    }

    /// The attack that an event makes, as a number that only this game reads.
    fn attack(_event: &Self::Event) -> Option<u8> {
        None
    }

    /// The command that an attack becomes for its target, who must have taken it by tick `due`.
    fn hit(_attack: u8, _due: u32, _rng: &mut Rng) -> Option<Self::Command> {
        None
    }

    /// If attacks are amounts that cancel when they cross, the command that cancels so much.
    fn parry(_amount: u8) -> Option<Self::Command> {
        None
    }

    /// Whether moves that were made during an outage, and played late, have come to what the player saw.
    /// If not, they are dropped. It holds anyway where a move means the same at any time.
    fn is_as_played(&self, _seen: &Self) -> bool {
        true
    }

    /// An attack goes to the rival for whom this is lowest. `received` is the sum of their attacks so far.
    fn shelter(&self, received: u32) -> u32 {
        received
    }

    /// A seat's run, as far as it has got.
    fn run(setup: &MatchSetup, inputs: Log, ticks: u32) -> Result<Run<Self::Config>, RunError> {
        let (config, &MatchSetup { rules, seed, .. }) = (Self::config(setup)?, setup);
        Ok(Run { id: String::new(), game: Self::NAME.into(), rules, config, seed, inputs, ticks })
    }
}

/// Hundredths of a thing a second.
pub(super) fn speed(things: u32, ticks: u32) -> u32 {
    things * 100 * TICKS_PER_SECOND / ticks.max(TICKS_PER_SECOND)
}
