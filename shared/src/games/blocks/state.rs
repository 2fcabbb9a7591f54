//! The state of a game, and what can be read from it.

use super::bag::Bag;
use super::falling::Falling;
use super::garbage::Exchange;
use super::score::Streak;
use super::{Ending, Field, Kind, Mode, Piece, Rulebook};

/// A game of Blocks.
#[derive(Clone)]
pub struct Blocks {
    pub(super) rules: &'static Rulebook,
    pub(super) mode: Mode,
    pub(super) field: Field,
    pub(super) bag: Bag,
    /// `None` during the countdown and after the end.
    pub(super) falling: Option<Falling>,
    pub(super) held: Option<Kind>,
    pub(super) can_hold: bool,
    pub(super) streak: Streak,
    pub(super) exchange: Exchange,
    pub(super) countdown: u32,
    pub(super) elapsed: u32,
    pub(super) score: u32,
    pub(super) lines: u32,
    pub(super) pieces: u32,
    pub(super) ending: Option<Ending>,
}

impl Blocks {
    /// The rules version that this game is played under.
    pub fn rules(&self) -> &'static Rulebook {
        self.rules
    }

    /// The way this game is played.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The blocks at rest.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The falling piece.
    pub fn piece(&self) -> Option<Piece> {
        self.falling.as_ref().map(|falling| falling.piece)
    }

    /// Where the falling piece would land.
    pub fn ghost(&self) -> Option<Piece> {
        self.piece().map(|piece| self.field.slide(piece, 1, 0))
    }

    /// The coming pieces, soonest first.
    pub fn previews(&self) -> &[Kind] {
        &self.bag.queue[..self.rules.previews]
    }

    /// The piece in hold.
    pub fn held(&self) -> Option<Kind> {
        self.held
    }

    /// Whether the player may hold now. Hold works once for each piece placed.
    pub fn can_hold(&self) -> bool {
        self.can_hold
    }

    /// The level, which rises with the lines in Marathon, and with the time in versus.
    pub fn level(&self) -> u32 {
        match self.mode {
            Mode::Marathon => self.rules.marathon_level(self.lines),
            Mode::Sprint | Mode::Ultra => 1,
            Mode::Versus => (1 + self.elapsed / self.rules.versus_level_ticks)
                .min(self.rules.gravity_ms.len() as u32),
        }
    }

    /// The rows of garbage that are waiting.
    pub fn incoming(&self) -> u32 {
        self.exchange.rows_due_by(u32::MAX)
    }

    /// Those of them that the next piece lets in, unless it clears a line.
    pub fn incoming_now(&self) -> u32 {
        self.exchange.rows_due_by(self.elapsed)
    }

    /// The rows of all the player's attacks, counting those that cancelled garbage.
    pub fn attack(&self) -> u32 {
        self.exchange.attack
    }

    /// Lines cleared.
    pub fn lines(&self) -> u32 {
        self.lines
    }

    /// Pieces placed.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// Ticks of play, leaving out the countdown.
    pub fn elapsed(&self) -> u32 {
        self.elapsed
    }

    /// Whether play has yet to start.
    pub fn is_counting_down(&self) -> bool {
        self.countdown > 0
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }
}
