use serde::Serialize;

use super::{Item, Pair, Path};

/// Something worth a sound or an effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A pair cleared, and the tiles have fallen.
    Linked {
        /// The path between the two tiles, before anything fell.
        path: Path,
        /// The kind of both tiles.
        kind: u8,
        /// The points that the pair scored.
        points: u32,
    },
    /// A pair did not link.
    Failed(Pair),
    /// A hint is showing.
    Hinted,
    /// The tiles were dealt again.
    Shuffled {
        /// Whether the game did it, at no cost, because no move was left.
        is_free: bool,
    },
    /// The last pair was put back.
    Undone,
    /// A combo has earned an item.
    Earned(Item),
    /// The player has used an item.
    Used(Item),
    /// A rival's item has struck.
    Hit(Item),
    /// Time is nearly out: this many seconds are left.
    Hurry(u32),
    /// The game is over.
    Ended(Ending),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    /// The board is empty.
    Won,
    /// The clock ran out.
    OutOfTime,
    /// The last move did not empty the board.
    OutOfMoves,
}
