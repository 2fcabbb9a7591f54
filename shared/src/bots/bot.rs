use crate::run::Game;

/// A player of one game.
pub trait Bot<G: Game>: Send {
    /// `level` counts from 1, the weakest. One past the last is the strongest.
    fn new(level: u8, seed: u32) -> Self;

    /// What it does in this tick, if anything.
    fn act(&mut self, game: &G) -> Option<G::Command>;
}

/// For a game that has no bots.
pub struct NoBot;

impl<G: Game> Bot<G> for NoBot {
    fn new(_: u8, _: u32) -> Self {
        Self
    }

    fn act(&mut self, _: &G) -> Option<G::Command> {
        None
    }
}

/// The entry of `levels` for a level.
pub(super) fn of_level<T: Copy>(levels: &[T], level: u8) -> T {
    levels[usize::from(level).clamp(1, levels.len()) - 1]
}
