use serde::{Deserialize, Serialize};

use super::{Level, Rulebook};

/// How a game starts. Players get the default or a level's, and tests and benchmarks use others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// The sun to start with, up to a million.
    pub sun: u32,
    /// The first wave, up to 100 or to the last that the level lists.
    pub wave: u32,
    /// The whole level, so that a run still replays after the campaign has changed. The classic
    /// game has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
}

impl Config {
    /// A classic game.
    pub const fn classic(sun: u32, wave: u32) -> Self {
        Self { sun, wave, level: None }
    }

    /// How a ranked classic game starts under a rulebook.
    pub fn standard(rules: &Rulebook) -> Self {
        Self::classic(rules.first_sun, 1)
    }
}

impl From<&Level> for Config {
    fn from(level: &Level) -> Self {
        Self { sun: level.sun, wave: 1, level: Some(level.clone()) }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::standard(Rulebook::LATEST)
    }
}
