use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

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
    /// One seat of a match: clears attack, and garbage comes in.
    Versus,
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
