use serde::{Deserialize, Serialize};

use super::{Item, Pair};

/// What the player can do. Selecting one tile is no command, since it changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Try to clear two tiles. It is a move whether or not they link.
    Link(Pair),
    /// Show the pair that links with the fewest turns.
    Hint,
    /// Deal the tiles that are left again.
    Shuffle,
    /// Go back to the board as it was before the last pair.
    Undo,
    /// In a race, use the oldest item in hand.
    UseItem,
    /// From a match: a rival's item. A freeze counts from the tick that comes with it, so taking it early does not shorten it.
    Hit(Item, u32),
}
