use alloc::vec::Vec;

use super::Row;
use super::tuning::{
    BACK_TO_BACK_PERCENT, COMBO_POINTS, LINE_POINTS, MINI_SPIN_POINTS, SPIN_POINTS,
};

/// How tightly a T was turned into place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Spin {
    Mini,
    Full,
}

/// What one locked piece achieved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    /// The rows that it completed, each with the place that it had.
    pub rows: Vec<(i8, Row)>,
    /// Its T-spin, in a mode that scores them.
    pub spin: Option<Spin>,
    /// Whether it is a Quad or a clearing spin, with no plainer clear since the last of those.
    pub back_to_back: bool,
    /// How many pieces in a row cleared lines just before it.
    pub combo: u32,
    /// What it is worth.
    pub points: u32,
}

impl Clear {
    /// Scores lines alone.
    pub(super) fn plain(rows: Vec<(i8, Row)>, level: u32) -> Self {
        Self { points: LINE_POINTS[rows.len()] * level, rows, ..Self::default() }
    }
}

/// What earlier clears add to the next one, in a mode with bonuses.
#[derive(Clone, Debug, Default)]
pub(super) struct Streak {
    clears: u32,
    last_was_hard: bool,
}

impl Streak {
    /// Scores lines with spins, back-to-backs and combos, and carries the streak on.
    pub fn score(&mut self, rows: Vec<(i8, Row)>, spin: Option<Spin>) -> Clear {
        let lines = rows.len();
        let base = match spin {
            None => LINE_POINTS[lines],
            Some(Spin::Mini) if lines < MINI_SPIN_POINTS.len() => MINI_SPIN_POINTS[lines],
            Some(_) => SPIN_POINTS[lines],
        };
        if lines == 0 {
            self.clears = 0;
            return Clear { spin, points: base, ..Clear::default() };
        }
        let hard = lines == 4 || spin.is_some();
        let (back_to_back, combo) = (hard && self.last_was_hard, self.clears);
        *self = Self { clears: combo + 1, last_was_hard: hard };
        let percent = if back_to_back { BACK_TO_BACK_PERCENT } else { 100 };
        let points = base * percent / 100 + combo * COMBO_POINTS;
        Clear { rows, spin, back_to_back, combo, points }
    }
}
