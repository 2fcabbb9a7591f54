//! The numbers, rosters and switches of each rules version. A released version never changes.

use super::{Kind, Mode};
use crate::run::ticks;

/// One rules version of Blocks.
pub struct Rulebook {
    /// The modes that can be played.
    pub modes: &'static [Mode],
    /// The pieces in each bag, before it is shuffled.
    pub bag: &'static [Kind],
    /// The modes that score spins, back-to-backs and combos. The others multiply by the level.
    pub bonus_modes: &'static [Mode],
    /// Whether the player may hold a piece.
    pub has_hold: bool,

    /// How many coming pieces the player sees.
    pub previews: usize,
    /// How long a resting piece waits before it locks.
    pub lock_ticks: u32,
    /// How many shifts and turns may restart the lock delay, until the piece reaches a new lowest row.
    pub lock_resets: u32,

    /// How many lines each Marathon level lasts.
    pub lines_per_level: u32,
    /// The milliseconds that a piece takes to fall one row, for each level from 1 to the highest.
    pub gravity_ms: &'static [u32],
    /// How many lines finish a Sprint.
    pub sprint_lines: u32,
    /// How long an Ultra lasts.
    pub ultra_ticks: u32,
    /// Sprint and Ultra count down from this number.
    pub countdown_from: u32,
    /// How long each number of the countdown lasts.
    pub countdown_step_ticks: u32,

    /// Points for each row of a soft drop.
    pub soft_drop_points: u32,
    /// Points for each row of a hard drop.
    pub hard_drop_points: u32,
    /// Points by lines cleared, before the level multiplies them.
    pub line_points: [u32; 5],
    /// Points for a T-spin, by lines cleared.
    pub spin_points: [u32; 4],
    /// Points for a mini T-spin, by lines cleared.
    pub mini_spin_points: [u32; 3],
    /// What a Quad or a spin is worth when it follows another.
    pub back_to_back_percent: u32,
    /// Points for each step of a combo.
    pub combo_points: u32,
    /// How long each level of a versus game lasts.
    pub versus_level_ticks: u32,
    /// Rows of garbage sent, by lines cleared.
    pub line_attack: [u32; 5],
    /// Rows sent by a T-spin, by lines cleared.
    pub spin_attack: [u32; 4],
    /// Rows sent by a mini T-spin, by lines cleared.
    pub mini_spin_attack: [u32; 3],
    /// Rows sent by a clear that empties the field.
    pub perfect_clear_attack: u32,
    /// Extra rows for each step of a combo. The last goes for all later steps.
    pub combo_attack: &'static [u32],
    /// The most garbage that comes in after one piece.
    pub most_rows_a_lock: usize,
    /// When attacks begin to grow, so that a long match ends.
    pub overtime_ticks: u32,
    /// How much they then grow each second.
    pub overtime_per_mille: u32,
}

impl Rulebook {
    /// Every version, from 1.
    pub const VERSIONS: &[&Self] = &[&Self::V1];
    /// The version that new runs use.
    pub const LATEST: &Self = Self::VERSIONS[Self::VERSIONS.len() - 1];

    /// Version 1.
    pub const V1: Self = Self {
        modes: &[Mode::Marathon, Mode::Sprint, Mode::Ultra, Mode::Versus],
        bag: &[Kind::I, Kind::O, Kind::T, Kind::S, Kind::Z, Kind::J, Kind::L],
        bonus_modes: &[Mode::Ultra, Mode::Versus],
        has_hold: true,

        previews: 5,
        lock_ticks: ticks(500),
        lock_resets: 15,

        lines_per_level: 10,
        gravity_ms: &[1000, 1000, 800, 800, 600, 600, 400, 400, 300, 300, 200, 200, 100, 100, 100],
        sprint_lines: 40,
        ultra_ticks: ticks(120_000),
        countdown_from: 3,
        countdown_step_ticks: ticks(500),

        soft_drop_points: 1,
        hard_drop_points: 2,
        line_points: [0, 100, 300, 500, 800],
        spin_points: [400, 800, 1200, 1600],
        mini_spin_points: [100, 200, 400],
        back_to_back_percent: 150,
        combo_points: 50,
        versus_level_ticks: ticks(40_000),
        line_attack: [0, 0, 1, 2, 4],
        spin_attack: [0, 2, 4, 6],
        mini_spin_attack: [0, 0, 1],
        perfect_clear_attack: 10,
        combo_attack: &[0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
        most_rows_a_lock: 8,
        overtime_ticks: ticks(180_000),
        overtime_per_mille: 8,
    };

    /// The level that a Marathon has reached with this many lines.
    pub fn marathon_level(&self, lines: u32) -> u32 {
        (1 + lines / self.lines_per_level).min(self.gravity_ms.len() as u32)
    }
}
