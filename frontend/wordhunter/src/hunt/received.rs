//! The challenge that a friend has sent.

use engine::challenges;
use platform::json;
use shared::words::challenge::Challenge;

use crate::NAME;

/// The version of what a challenge's `config` holds.
pub const RULES: u32 = 1;

/// A friend's challenge, and what they got.
pub struct Received {
    pub challenge: Challenge,
    pub figure: String,
}

impl Received {
    /// The one that was last taken up, unless it is damaged or not for this game.
    pub fn read() -> Option<Self> {
        let run = challenges::received().read()?;
        let turns = json::to_rust(json::get(&json::get(&run, "config"), "turns"))?;
        let is_ours = json::get(&run, "game") == NAME && json::get(&run, "rules") == RULES;
        let figure = json::get(&run, "figure").as_string().filter(|_| is_ours)?;
        Some(Self { challenge: Challenge::new(turns, &figure)?, figure })
    }
}
