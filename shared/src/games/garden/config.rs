use serde::{Deserialize, Serialize};

use super::Rulebook;

/// How a game starts. Players get the default, and tests and benchmarks use others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Config {
    /// The sun to start with, up to a million.
    pub sun: u32,
    /// The first wave, up to 100.
    pub wave: u32,
}

impl Config {
    /// How a ranked game starts under a rulebook.
    pub fn standard(rules: &Rulebook) -> Self {
        Self { sun: rules.first_sun, wave: 1 }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::standard(Rulebook::LATEST)
    }
}
