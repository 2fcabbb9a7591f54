//! The state of a game, and what can be read from it.

use alloc::vec::Vec;

use super::deal::Plan;
use super::{Board, Cell, Config, Ending, Item, Level, Mode, Pair, Rulebook};
use crate::rng::Rng;
use crate::run::TICKS_PER_SECOND;

/// A game of Link.
#[derive(Clone)]
pub struct Link {
    pub(super) rules: &'static Rulebook,
    pub(super) config: Config,
    pub(super) rng: Rng,
    pub(super) board: Board,
    /// The plan of the first deal. A shuffle falls back on it when it finds no plan of its own.
    pub(super) first_plan: Plan,
    /// The pairs of the latest deal or shuffle in a winning order, by which tests prove that it can be won.
    pub(super) solution: Vec<Pair>,
    /// A record for each pair that has been cleared.
    pub(super) history: Vec<UndoRecord>,
    pub(super) hint: Option<Pair>,
    pub(super) score: u32,
    pub(super) elapsed: u32,
    pub(super) moves: u32,
    pub(super) failures: u32,
    pub(super) hints_used: u32,
    pub(super) shuffles_used: u32,
    /// The combo's length, not counting its first pair, and the tick of its last pair.
    pub(super) combo: Option<(u32, u32)>,
    /// The oldest first.
    pub(super) items: Vec<Item>,
    pub(super) attacks: u32,
    pub(super) frozen_until: u32,
    pub(super) ending: Option<Ending>,
}

/// How to take a pair back.
#[derive(Clone)]
pub(super) struct UndoRecord {
    pub(super) points: u32,
    /// Each cell that has changed since, with what was in it, in the order of the changes.
    pub(super) before: Vec<(u16, Cell)>,
}

impl Link {
    /// The rules version that this game is played under.
    pub fn rules(&self) -> &'static Rulebook {
        self.rules
    }

    /// Where its level came from.
    pub fn mode(&self) -> Mode {
        self.config.mode
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.config.level
    }

    /// The tiles that are left.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves that win from the last deal or shuffle.
    pub fn solution(&self) -> &[Pair] {
        &self.solution
    }

    /// The pair that is being shown, until the board changes.
    pub fn hint(&self) -> Option<Pair> {
        self.hint
    }

    /// How many pairs are off the board.
    pub fn pairs_cleared(&self) -> u32 {
        self.history.len() as u32
    }

    /// How many pairs are on the board.
    pub fn pairs_left(&self) -> u32 {
        self.first_plan.moves.len() as u32 - self.pairs_cleared()
    }

    /// Ticks of play.
    pub fn elapsed(&self) -> u32 {
        self.elapsed
    }

    /// The time that is left, or `None` if the level has no clock.
    pub fn ticks_left(&self) -> Option<u32> {
        Some(self.ticks_allowed()? - self.elapsed)
    }

    /// How many pairs have been tried.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// How many more pairs may be tried, or `None` if the level has no limit.
    pub fn moves_left(&self) -> Option<u32> {
        (self.level().max_steps > 0).then(|| self.level().max_steps - self.moves)
    }

    /// How many hints are left.
    pub fn hints_left(&self) -> u32 {
        self.level().hints - self.hints_used
    }

    /// How many shuffles are left.
    pub fn shuffles_left(&self) -> u32 {
        self.level().shuffles - self.shuffles_used
    }

    /// Whether there is a pair to take back, and enough time left to lose its time bonus.
    pub fn can_undo(&self) -> bool {
        let bonus = self.level().time_bonus * TICKS_PER_SECOND;
        self.rules.has_undo
            && !self.mode().is_race()
            && !self.history.is_empty()
            && self.ticks_left().is_none_or(|left| left > bonus)
    }

    /// How many quick pairs have followed one another, not counting the first.
    pub fn combo(&self) -> u32 {
        self.ongoing_combo().unwrap_or(0)
    }

    /// The items in hand, in the order in which they will be used.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// How many items have gone to rivals.
    pub fn attacks(&self) -> u32 {
        self.attacks
    }

    /// Whether a rival's item stops the player from doing anything just now.
    pub fn is_frozen(&self) -> bool {
        self.elapsed < self.frozen_until
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The stars earned: one to three for a win, and otherwise none.
    pub fn stars(&self) -> u32 {
        let mistakes = self.failures + self.hints_used + self.shuffles_used;
        let earned = match self.ticks_allowed() {
            Some(allowed) => {
                self.rules.star_time_percents.map(|share| self.elapsed * 100 <= allowed * share)
            }
            None => self.rules.star_mistakes.map(|most| mistakes <= most),
        };
        if self.ending == Some(Ending::Won) {
            1 + earned.map(u32::from).iter().sum::<u32>()
        } else {
            0
        }
    }

    /// What the time that is left adds to a win.
    pub fn time_points(&self) -> u32 {
        let left = self.ticks_left().filter(|_| self.ending == Some(Ending::Won));
        left.unwrap_or(0) / TICKS_PER_SECOND * self.rules.second_points
    }

    /// The time limit, plus the time bonus of each pair that has been cleared.
    fn ticks_allowed(&self) -> Option<u32> {
        let Level { time_limit, time_bonus, .. } = *self.level();
        (time_limit > 0)
            .then(|| (time_limit + time_bonus * self.pairs_cleared()) * TICKS_PER_SECOND)
    }

    pub(super) fn ongoing_combo(&self) -> Option<u32> {
        self.combo
            .filter(|&(_, at)| self.elapsed - at <= self.rules.combo_ticks)
            .map(|(length, _)| length)
    }
}
