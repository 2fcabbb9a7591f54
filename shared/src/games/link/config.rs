use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::Level;

/// Where a level came from. Outside a race it decides no rule, only which save and records a run belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// The built-in levels.
    #[default]
    Levels,
    /// The built-in levels, with no limit on time or moves.
    Relaxed,
    /// A board of the player's size.
    Custom,
    /// The player's own `levels.json`.
    Own,
    /// The daily challenge.
    Daily,
    /// One seat of a match. There is no undo.
    Race,
    /// A race in which combos earn items.
    ItemRace,
}

impl Mode {
    /// What comes before a level's number in the name that the server keeps a relaxed best under.
    pub const RELAXED_PREFIX: &str = "relaxed-";

    /// Whether it is either kind of race.
    pub fn is_race(self) -> bool {
        matches!(self, Self::Race | Self::ItemRace)
    }

    /// Its name in saves, records and the API.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What the player chooses before a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// Where the level came from.
    pub mode: Mode,
    /// The level itself, so that the run replays even if its source changes.
    pub level: Level,
}
