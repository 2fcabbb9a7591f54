//! Bots for games with words. They can see the answers, and each knows only a share of them.

use alloc::vec::Vec;

use super::bot::{Bot, of_level};
use crate::api::Input;
use crate::games::link::Pair;
use crate::games::link::words::WordLink;
use crate::quiz::{Command, OpenQuestion, WithWords, WordRules};
use crate::rng::Rng;
use crate::run::{Game, ticks};
use crate::words::spelling::letters;

/// For each level, the per cent of words that it knows, and how long it thinks.
const LEVELS: [(u32, u32); 5] = [
    (50, ticks(5000)),
    (70, ticks(3600)),
    (85, ticks(2400)),
    (95, ticks(2000)),
    (100, ticks(1500)),
];
/// How long it takes over each tile after the first.
const TILE_TICKS: u32 = ticks(500);

/// Someone who answers. Where it does not know a word, it guesses at random.
pub struct Pupil {
    knows_percent: u32,
    thinking_ticks: u32,
    /// The ticks until it next acts, once it has begun to think.
    wait: Option<u32>,
    /// Whether it knows the word that it is asked.
    knows: bool,
    rng: Rng,
}

impl Pupil {
    /// It knows this per cent of the words, and thinks for about this long.
    pub fn new(knows_percent: u32, thinking_ticks: u32, seed: u32) -> Self {
        Self { knows_percent, thinking_ticks, wait: None, knows: false, rng: Rng::new(seed) }
    }

    fn of_level(level: u8, seed: u32) -> Self {
        let (knows_percent, thinking_ticks) = of_level(&LEVELS, level);
        Self::new(knows_percent, thinking_ticks, seed)
    }

    /// To be called in each tick. Returns whether it has thought for long enough.
    fn has_thought(&mut self, ticks: u32) -> bool {
        let wait = self.wait.unwrap_or_else(|| ticks / 2 + self.rng.below(ticks));
        self.wait = wait.checked_sub(1);
        self.wait.is_none()
    }

    /// The choice or the tile that it picks in this tick, if any.
    pub fn pick(&mut self, question: &OpenQuestion) -> Option<u8> {
        let is_first = question.picks.is_empty();
        let ticks = if is_first { self.thinking_ticks } else { TILE_TICKS };
        if question.verdict.is_some() || !self.has_thought(ticks) {
            return None;
        } else if is_first {
            self.knows = self.rng.below(100) < self.knows_percent;
        }
        let (options, answer) = (question.options(), &question.asked.answers[0]);
        let mut free =
            Vec::from_iter((0..options.len() as u8).filter(|it| !question.picks.contains(it)));
        let is_right =
            |&option: &u8| match (&question.asked.question.input, options[usize::from(option)]) {
                (Input::Arrange { .. }, tile) => {
                    letters(answer).starts_with(&(letters(&question.answer()) + &letters(tile)))
                }
                (_, choice) => choice == answer,
            };
        let right =
            free.iter().copied().filter(is_right).max_by_key(|&it| options[usize::from(it)].len());
        right.filter(|_| self.knows).or_else(|| Some(self.rng.take(&mut free)))
    }

    /// The pair of Word Link that it tries in this tick, if any. It remembers a partner that a miss has shown it.
    pub fn pair(&mut self, game: &WordLink) -> Option<Pair> {
        if game.is_held() || !self.has_thought(self.thinking_ticks) {
            return None;
        }
        let (sheet, mut open) = (game.sheet(), Vec::from_iter(game.open_pairs()));
        let [first, partner] = (!open.is_empty()).then(|| self.rng.take(&mut open))?;
        let tile = sheet.board.tile(first)?;
        let knows =
            sheet.is_missed[usize::from(tile.kind)] || self.rng.below(100) < self.knows_percent;
        let others = sheet.board.tiles().filter(|(_, it)| it.id % 2 != tile.id % 2);
        let mut guesses = Vec::from_iter(others.map(|(place, _)| place));
        Some([first, if knows { partner } else { self.rng.take(&mut guesses) }])
    }
}

/// A game's own bot, with a [`Pupil`] for its questions.
pub struct WordsBot<B>(pub B, pub Pupil);

impl<R: WordRules, B: Bot<R::Game>> Bot<WithWords<R>> for WordsBot<B> {
    fn new(level: u8, seed: u32) -> Self {
        Self(B::new(level, seed), Pupil::of_level(level, !seed))
    }

    fn act(&mut self, game: &WithWords<R>) -> Option<<WithWords<R> as Game>::Command> {
        match game.question() {
            Some(question) => self.1.pick(question).map(Command::Pick),
            None if game.is_held() => None,
            None => self.0.act(game.game()).map(Command::Play),
        }
    }
}

/// The bot of Word Link.
pub struct WordLinkBot(Pupil);

impl Bot<WordLink> for WordLinkBot {
    fn new(level: u8, seed: u32) -> Self {
        Self(Pupil::of_level(level, seed))
    }

    fn act(&mut self, game: &WordLink) -> Option<Pair> {
        self.0.pair(game)
    }
}
