//! What goes into a game and what comes out: configs, commands, events and endings.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Clear, Piece};

/// A way to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Ever faster, until the stack reaches the top.
    #[default]
    Marathon,
    /// Forty lines against the clock.
    Sprint,
    /// Two minutes, with spin, back-to-back and combo bonuses.
    Ultra,
}

impl Mode {
    /// Its name in saves, records and the API.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What the player chooses before a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// The way to play.
    pub mode: Mode,
}

/// What the player can do to the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// As far left as it goes, as one move.
    FarLeft,
    /// As far right as it goes, as one move.
    FarRight,
    /// One row down.
    SoftDrop,
    /// As far down as it goes, without locking.
    FarDrop,
    /// As far down as it goes, and lock.
    HardDrop,
    /// A quarter turn clockwise.
    Rotate,
    /// A quarter turn anticlockwise.
    RotateBack,
    /// A half turn.
    HalfTurn,
    /// Swap with the held piece, once for each piece placed.
    Hold,
}

/// Something worth a sound or an effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The countdown reached this number; play starts at 0.
    Count(u32),
    /// A new piece is in the player's hands.
    Spawned,
    /// The piece moved sideways.
    Shifted,
    /// The piece turned.
    Turned,
    /// The player pushed the piece down.
    SoftDropped,
    /// The piece went into hold.
    Held,
    /// A piece became part of the stack.
    Locked {
        /// Where it rests.
        piece: Piece,
        /// The rows that a hard drop took it down, or `None` if it locked by itself.
        dropped: Option<i8>,
    },
    /// That piece cleared lines or made a spin.
    Scored(Clear),
    /// Marathon reached this level.
    LevelUp(u32),
    /// The game is over.
    Ended(Ending),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// A new piece had no room, or one locked wholly above the field.
    ToppedOut,
    /// Sprint's lines are cleared, or Ultra's time is up.
    Finished,
}
