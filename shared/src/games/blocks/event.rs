use serde::Serialize;

use super::{Clear, Piece};

/// Something worth a sound or an effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The countdown reached this number; play starts at 0.
    Count(u32),
    /// A new piece has appeared.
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
    /// The piece that just locked cleared lines or made a spin.
    Scored(Clear),
    /// Marathon reached this level.
    LevelUp(u32),
    /// A clear sends this many rows to a rival.
    Attacked(u32),
    /// Garbage is on its way.
    Threatened,
    /// This many rows of garbage have come in.
    Raised(u32),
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
