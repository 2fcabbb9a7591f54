//! Every number that shapes a game of Blocks. Changing one makes a new rules version.

use crate::run::ticks;

/// How many coming pieces the player sees.
pub const PREVIEWS: usize = 5;
/// How long a resting piece waits before it locks.
pub const LOCK_TICKS: u32 = ticks(500);
/// How many shifts and turns may restart that wait, until the piece reaches a new lowest row.
pub const LOCK_RESETS: u32 = 15;

/// Lines to the next Marathon level.
pub const LINES_PER_LEVEL: u32 = 10;
/// Milliseconds a row, for each level from 1.
pub const GRAVITY_MS: [u32; 15] =
    [1000, 1000, 800, 800, 600, 600, 400, 400, 300, 300, 200, 200, 100, 100, 100];

/// Lines that finish a Sprint.
pub const SPRINT_LINES: u32 = 40;
/// The length of an Ultra.
pub const ULTRA_TICKS: u32 = ticks(120_000);
/// Sprint and Ultra count down from this number.
pub const COUNTDOWN_FROM: u32 = 3;
/// How long each number of the countdown lasts.
pub const COUNTDOWN_BEAT_TICKS: u32 = ticks(500);

/// Points for each row of a soft drop.
pub const SOFT_DROP_POINTS: u32 = 1;
/// Points for each row of a hard drop.
pub const HARD_DROP_POINTS: u32 = 2;
/// Points by lines cleared, before the level multiplies them.
pub const LINE_POINTS: [u32; 5] = [0, 100, 300, 500, 800];
/// Ultra: points for a T-spin, by lines cleared.
pub const SPIN_POINTS: [u32; 4] = [400, 800, 1200, 1600];
/// Ultra: points for a mini T-spin, by lines cleared.
pub const MINI_SPIN_POINTS: [u32; 3] = [100, 200, 400];
/// Ultra: what a Quad or a spin that follows another is worth, in per cent.
pub const BACK_TO_BACK_PERCENT: u32 = 150;
/// Ultra: points for each step of a combo.
pub const COMBO_POINTS: u32 = 50;
