use alloc::vec::Vec;

use super::{Row, Rulebook};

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
    /// The rows that it completed, each with the row number that it had.
    pub rows: Vec<(i8, Row)>,
    /// Its T-spin, in a mode that scores them.
    pub spin: Option<Spin>,
    /// Whether both this clear and the previous one were Quads or spins.
    pub back_to_back: bool,
    /// How many pieces in a row cleared lines just before it.
    pub combo: u32,
    /// The points that it scored.
    pub points: u32,
}

impl Clear {
    /// Scores lines with no bonuses.
    pub(super) fn plain(rules: &Rulebook, rows: Vec<(i8, Row)>, level: u32) -> Self {
        Self { points: rules.line_points[rows.len()] * level, rows, ..Self::default() }
    }
}

/// What earlier clears add to the next one, in a mode with bonuses.
#[derive(Clone, Default)]
pub(super) struct Streak {
    /// How many pieces in a row have cleared lines.
    clears: u32,
    /// Whether the last clear was a Quad or a spin.
    last_was_difficult: bool,
}

impl Streak {
    /// Scores lines with spins, back-to-backs and combos, and carries the streak on.
    pub fn score(&mut self, rules: &Rulebook, rows: Vec<(i8, Row)>, spin: Option<Spin>) -> Clear {
        let lines = rows.len();
        let base = match spin {
            None => rules.line_points[lines],
            Some(Spin::Mini) if lines < rules.mini_spin_points.len() => {
                rules.mini_spin_points[lines]
            }
            Some(_) => rules.spin_points[lines],
        };
        if lines == 0 {
            self.clears = 0;
            return Clear { spin, points: base, ..Clear::default() };
        }
        let is_difficult = lines == 4 || spin.is_some();
        let (back_to_back, combo) = (is_difficult && self.last_was_difficult, self.clears);
        *self = Self { clears: combo + 1, last_was_difficult: is_difficult };
        let percent = if back_to_back { rules.back_to_back_percent } else { 100 };
        let points = base * percent / 100 + combo * rules.combo_points;
        Clear { rows, spin, back_to_back, combo, points }
    }
}
