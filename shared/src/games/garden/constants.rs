//! Sizes that are the same in every rules version, because arrays and layouts are built on them.

/// The largest field's width, in pixels.
pub const WIDTH: i32 = 1280;
/// The largest field's height, in pixels.
pub const HEIGHT: i32 = 720;
/// Nothing stands nearer to the field's edge than this many pixels.
pub const MARGIN: i32 = 24;
/// The most zombies on the field at once. The rest of a wave waits.
pub const MOST_ZOMBIES: usize = 200;
/// A zombie steers around another that is ahead of it and within this many pixels.
pub const ZOMBIE_SPACING: i32 = 32;
/// Zombies and plants decide what to do once in this many ticks.
pub const DECISION_TICKS: u32 = 6;
