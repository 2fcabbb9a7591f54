//! The rows that versus players send each other.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Clear, Field, Rulebook, Spin, WIDTH};
use crate::run::TICKS_PER_SECOND;

/// More attacks than this cannot wait at once. They would fill the field many times over.
const MOST_WAITING: usize = 200;
/// The handicap that leaves a quarter of each attack.
const HEAVIEST_HANDICAP: u8 = 3;

/// One attack, as it reaches its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Garbage {
    /// How many rows it has.
    pub rows: u8,
    /// The column that is empty in all of them.
    pub hole: u8,
    /// The tick from which it may come in. The server sets it, so taking it late gains no time.
    pub due: u32,
}

/// What a player has sent, and what waits to come in.
#[derive(Clone, Default)]
pub(super) struct Exchange {
    /// The oldest first.
    waiting: Vec<Garbage>,
    /// The rows of every attack, counting those that cancelled garbage.
    pub attack: u32,
    handicap: u8,
    /// The thousandths of a row that rounding has left over.
    spare: u32,
}

impl Exchange {
    /// The waiting rows that may come in by this tick.
    pub fn rows_due_by(&self, tick: u32) -> u32 {
        self.waiting.iter().filter(|it| it.due <= tick).map(|it| u32::from(it.rows)).sum()
    }

    /// Returns `None` if the garbage is not possible.
    pub fn receive(&mut self, garbage: Garbage) -> Option<()> {
        let fits = garbage.rows > 0 && garbage.hole < WIDTH as u8;
        (fits && self.waiting.len() < MOST_WAITING).then(|| self.waiting.push(garbage))
    }

    /// Returns `None` if there is no such handicap.
    pub fn set_handicap(&mut self, quarters: u8) -> Option<()> {
        (quarters <= HEAVIEST_HANDICAP).then(|| self.handicap = quarters)
    }

    /// Cancels waiting rows one for one, the oldest first. Returns how many of `rows` are left over.
    pub fn cancel(&mut self, mut rows: u32) -> u32 {
        self.waiting.retain_mut(|garbage| {
            let cancelled = rows.min(garbage.rows.into());
            (rows, garbage.rows) = (rows - cancelled, garbage.rows - cancelled as u8);
            garbage.rows > 0
        });
        rows
    }

    /// Answers a clear. Returns the rows that go to a rival once the waiting ones are cancelled.
    pub fn strike(&mut self, rules: &Rulebook, clear: &Clear, field: &Field, elapsed: u32) -> u32 {
        let overtime = elapsed.saturating_sub(rules.overtime_ticks) / TICKS_PER_SECOND;
        let grown = rows_sent(rules, clear, field) * (1000 + overtime * rules.overtime_per_mille);
        let thousandths = self.spare + grown * u32::from(4 - self.handicap) / 4;
        self.spare = thousandths % 1000;
        self.attack += thousandths / 1000;
        self.cancel(thousandths / 1000)
    }

    /// Lets in the garbage that is due, after a piece that cleared nothing. Returns how many rows.
    pub fn raise(&mut self, rules: &Rulebook, field: &mut Field, elapsed: u32) -> u32 {
        let due = self.waiting.iter().take_while(|it| it.due <= elapsed);
        let holes = due.flat_map(|it| core::iter::repeat_n(it.hole, it.rows.into()));
        let rows = holes.take(rules.most_rows_a_lock).map(|hole| field.raise(hole)).count() as u32;
        self.cancel(rows);
        rows
    }
}

/// What a clear is worth, before any handicap or overtime. `field` is as the clear left it.
fn rows_sent(rules: &Rulebook, clear: &Clear, field: &Field) -> u32 {
    let lines = clear.rows.len();
    let base = match clear.spin {
        _ if field.stack_height() == 0 => rules.perfect_clear_attack,
        None => rules.line_attack[lines],
        Some(Spin::Mini) if lines < rules.mini_spin_attack.len() => rules.mini_spin_attack[lines],
        Some(_) => rules.spin_attack[lines],
    };
    let combo = rules.combo_attack[(clear.combo as usize).min(rules.combo_attack.len() - 1)];
    base + combo + u32::from(clear.back_to_back)
}
