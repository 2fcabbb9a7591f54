//! What a game supplies in order to wear the layer, and the commands and events that it then has.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Answers;
use crate::run::{Game, RunError};

/// When a game asks, and what a right answer earns in it. The value holds whatever that takes.
pub trait WordRules: Clone + Default {
    /// The game without words.
    type Game: Game;
    /// Something that answers have earned.
    type Prize;

    /// The opening position, which may differ from that of the plain game.
    fn start(
        rules: u32,
        config: &<Self::Game as Game>::Config,
        seed: u32,
    ) -> Result<Self::Game, RunError> {
        Self::Game::new(rules, config, seed)
    }

    /// Called at the start and after each of the game's steps. Returns how many questions to ask now.
    fn follow(
        &mut self,
        game: &mut Self::Game,
        answers: &Answers,
        events: &mut Vec<Event<Self>>,
    ) -> u32;

    /// Pays for the right answer that is the last of `answers`.
    fn reward(&mut self, game: &mut Self::Game, answers: &Answers, events: &mut Vec<Event<Self>>);

    /// Whether the player may ask for a question now.
    fn offers_question(&self, _game: &Self::Game) -> bool {
        false
    }

    /// The player has asked for one.
    fn take_offer(&mut self, _game: &Self::Game) {}

    /// Whether a command is one that a match gives, and so is taken even while the game stands still.
    fn is_from_match(_command: &<Self::Game as Game>::Command) -> bool {
        false
    }

    /// Whether the game waits, after its first questions, for a match's [`Command::Start`].
    fn waits_for_start(_game: &Self::Game) -> bool {
        false
    }
}

/// What a player can do. The log stores a variant by its position, so only ever append.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command<C> {
    /// One of the game's own, while no question is open.
    Play(C),
    /// Pick a choice or a tile, by its place.
    Pick(u8),
    /// Put the last tile back.
    Unpick,
    /// Ask for a question, where the game offers one.
    Ask,
    /// From a match: the questions are over, and play begins.
    Start,
}

/// Something worth a sound or an effect.
pub enum Event<R: WordRules> {
    /// One of the game's own.
    Game(<R::Game as Game>::Event),
    /// A question has opened.
    Asked,
    /// A tile has been picked or put back.
    Picked,
    /// The question has been answered, and this is whether rightly.
    Answered(bool),
    /// The question has closed.
    Closed,
    /// Answers have earned something.
    Earned(R::Prize),
}
