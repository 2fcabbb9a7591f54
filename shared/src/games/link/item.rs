use serde::{Deserialize, Serialize};

/// What a combo earns in a race. Logs store a variant by its position, so only ever append.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[serde(rename_all = "camelCase")]
pub enum Item {
    /// Shows its user a pair.
    Hint,
    /// Clears some of its user's pairs.
    Bomb,
    /// Stops a rival for a few seconds.
    Freeze,
    /// Flips a rival's board from left to right.
    Mirror,
    /// Puts back the last pairs that a rival cleared.
    PutBack,
}

impl Item {
    /// Whether it goes to a rival.
    pub fn is_attack(self) -> bool {
        !matches!(self, Self::Hint | Self::Bomb)
    }
}
