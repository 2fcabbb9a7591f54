//! Matches with words. A game that wears the layer is played as it is without words.

use alloc::vec::Vec;

use super::rules::{Contest, Versus, speed};
use crate::api::{Figures, MatchSetup, RoomGame};
use crate::bots::{WordLinkBot, WordsBot};
use crate::games::link::Pair;
use crate::games::link::words::{Options, WordLink};
use crate::quiz::{Answers, Command, Config, Event, WithWords, WordGame, WordRules};
use crate::rng::Rng;
use crate::run::RunError;

fn with_words<C>(game: C, setup: &MatchSetup) -> Result<Config<C>, RunError> {
    Ok(Config { game, words: setup.words.clone().ok_or(RunError::Config("words"))? })
}

impl<R: WordRules<Game: Versus, Prize: Send> + Send + 'static> Versus for WithWords<R> {
    const GAME: RoomGame = R::Game::GAME;
    const CONTEST: Contest = R::Game::CONTEST;
    /// Where players attack each other nothing can wait, so all the questions come first.
    const START: Option<Self::Command> =
        if matches!(Self::CONTEST, Contest::LastStanding) { Some(Command::Start) } else { None };

    type Bot = WordsBot<<R::Game as Versus>::Bot>;

    fn config(setup: &MatchSetup) -> Result<Self::Config, RunError> {
        with_words(R::Game::config(setup)?, setup)
    }

    fn figures(&self) -> Figures {
        self.game().figures()
    }

    fn word_answers(&self) -> Option<&Answers> {
        Some(self.answers())
    }

    fn is_ready(&self) -> bool {
        self.question().is_none()
    }

    fn is_at_rest(&self) -> bool {
        self.game().is_at_rest()
    }

    fn awaits_player(&self) -> bool {
        self.question().is_some() || self.game().awaits_player()
    }

    fn opening(&self, handicap: u8, rng: &mut Rng) -> Vec<Self::Command> {
        self.game().opening(handicap, rng).into_iter().map(Command::Play).collect()
    }

    fn cost(command: Self::Command) -> Option<u32> {
        match command {
            Command::Play(own) => R::Game::cost(own),
            Command::Pick(_) | Command::Unpick | Command::Ask => Some(10),
            Command::Start => None,
        }
    }

    fn attack(event: &Self::Event) -> Option<u8> {
        if let Event::Game(own) = event { R::Game::attack(own) } else { None }
    }

    fn hit(attack: u8, due: u32, rng: &mut Rng) -> Option<Self::Command> {
        R::Game::hit(attack, due, rng).map(Command::Play)
    }

    fn parry(amount: u8) -> Option<Self::Command> {
        R::Game::parry(amount).map(Command::Play)
    }

    fn is_as_played(&self, seen: &Self) -> bool {
        self.game().is_as_played(seen.game()) && self.answers().given == seen.answers().given
    }

    fn shelter(&self, received: u32) -> u32 {
        self.game().shelter(received)
    }
}

impl Versus for WordLink {
    const GAME: RoomGame = RoomGame::Link;
    const CONTEST: Contest = Contest::FirstToFinish;

    type Bot = WordLinkBot;

    fn config(setup: &MatchSetup) -> Result<Self::Config, RunError> {
        with_words(Options { by_ear: false, easy: setup.easy }, setup)
    }

    fn figures(&self) -> Figures {
        let (score, _) = self.progress();
        Figures { score, speed: speed(score, self.elapsed()), attack: 0 }
    }

    fn word_answers(&self) -> Option<&Answers> {
        Some(self.answers())
    }

    fn is_as_played(&self, seen: &Self) -> bool {
        self.answers().given == seen.answers().given
    }

    /// A player can pay for five pairs a second.
    fn cost(_: Pair) -> Option<u32> {
        Some(60)
    }
}
