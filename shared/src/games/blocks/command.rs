use serde::{Deserialize, Serialize};

use super::Garbage;

/// What the player can do to the falling piece, and what a match does to the player.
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
    /// From a match: a rival's attack.
    Garbage(Garbage),
    /// From a match: this many waiting rows are cancelled, by an attack that crossed them on its way.
    Parry(u8),
    /// From a match: the player's attacks lose this many quarters.
    Handicap(u8),
}
