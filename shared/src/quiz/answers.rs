//! What every game with words has: its deck, and the answers so far.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::api::{Deck, DeckWord, GivenAnswer, Way};
use crate::run::{Game, RunError};

/// The config of a game with words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Config<C> {
    /// The game's own.
    pub game: C,
    /// The words themselves, so that the run replays after their list has changed.
    pub words: Deck,
}

/// A game that asks words.
pub trait WordGame: Game {
    /// What has been answered.
    fn answers(&self) -> &Answers;
}

/// The answers of one run.
#[derive(Clone)]
pub struct Answers {
    /// What they are about.
    pub deck: Arc<Deck>,
    /// In order. Each `word` is a place in the deck.
    pub given: Vec<GivenAnswer>,
    /// How many of them were right.
    pub right: u32,
    /// How many right ones there have been since the last miss.
    pub streak: u32,
}

/// The `words` of a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tally {
    /// The list's name.
    pub list: String,
    /// How many questions there have been, counting one that is open.
    pub asked: u32,
    /// How many have been answered right.
    pub right: u32,
}

impl Answers {
    /// A run ends at this many, which bounds the work of replaying and storing it.
    pub const MOST: u32 = 2000;

    /// Fails on a deck that no game could play.
    pub fn new(deck: &Deck) -> Result<Self, RunError> {
        let answers = || Self { deck: deck.clone().into(), given: Vec::new(), right: 0, streak: 0 };
        deck.is_sound().then(answers).ok_or(RunError::Config("words"))
    }

    /// Adds an answer to the word at a place.
    pub fn add(&mut self, word: u8, way: Way, typed: String, correct: bool) {
        self.right += u32::from(correct);
        self.streak = if correct { self.streak + 1 } else { 0 };
        self.given.push(GivenAnswer { word: word.into(), way, typed, correct });
    }

    /// How many there are.
    pub fn count(&self) -> u32 {
        self.given.len() as u32
    }

    /// The counts, with no question open.
    pub fn tally(&self) -> Tally {
        Tally { list: self.deck.list.clone(), asked: self.count(), right: self.right }
    }

    /// Up to three, for a game that was played to its end.
    pub fn stars(&self) -> u32 {
        let reaches = |percent: &u32| self.right * 100 >= percent * self.count().max(1);
        [50, 70, 90].iter().filter(|it| reaches(it)).count() as u32
    }

    /// In a long list, the unit to play next: this part's, until the last answer to each of its words is right.
    pub fn unit_to_play_next(&self) -> Option<u32> {
        let is_right =
            |place| self.given.iter().rfind(|it| it.word == place).is_some_and(|it| it.correct);
        let is_done = (0..self.deck.words.len() as u32).all(is_right);
        self.deck.part.map(|part| if is_done { part.next_unit } else { part.unit })
    }

    /// The words that were answered, and never missed.
    pub fn learnt(&self) -> impl Iterator<Item = &DeckWord> {
        self.marks()
            .filter(|(_, marks)| !marks.is_empty() && !marks.contains(&false))
            .map(|it| it.0)
    }

    /// The words that were missed, each with whether it was right the last time.
    pub fn missed(&self) -> impl Iterator<Item = (&DeckWord, bool)> {
        let missed = self.marks().filter(|(_, marks)| marks.contains(&false));
        missed.map(|(word, marks)| (word, marks.ends_with(&[true])))
    }

    fn marks(&self) -> impl Iterator<Item = (&DeckWord, Vec<bool>)> {
        let of =
            |place| self.given.iter().filter(|it| it.word == place).map(|it| it.correct).collect();
        self.deck.words.iter().zip((0..).map(of))
    }
}
