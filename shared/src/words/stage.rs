use super::Difficulty;
use crate::api::SchoolLevel;

/// What a miss costs a player.
pub const MISS_XP: u32 = 2;
const MOST_WORDS: u32 = 8;
const STAGES_TO_A_WORD: u32 = 4;
const LONGEST_LOOK_MS: u32 = 4000;
const SHORTEST_LOOK_MS: u32 = 1000;
const LOOK_STEP_MS: u32 = 100;
const XP_OVER_STAGE: u32 = 4;

/// A stage of WordHunter, counted from 1. There is no last stage.
///
/// ```
/// use shared::words::Stage;
///
/// let fifth = Stage::after(4);
/// assert_eq!((fifth.words(), fifth.look_ms(), fifth.xp_a_word()), (2, 3600, 9));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage(u32);

impl Stage {
    /// The stage that a player is on after passing `passed` stages.
    pub fn after(passed: u32) -> Self {
        Self(passed.saturating_add(1))
    }

    /// Its number.
    pub fn number(self) -> u32 {
        self.0
    }

    /// How many words it has.
    pub fn words(self) -> u32 {
        MOST_WORDS.min(1 + (self.0 - 1) / STAGES_TO_A_WORD)
    }

    /// How long each word shows.
    pub fn look_ms(self) -> u32 {
        SHORTEST_LOOK_MS
            .max(LONGEST_LOOK_MS.saturating_sub((self.0 - 1).saturating_mul(LOOK_STEP_MS)))
    }

    /// How long and how advanced its words are, for a player who starts at this level.
    pub fn difficulty(self, start: SchoolLevel) -> Difficulty {
        Difficulty::new(self.0, start)
    }

    /// What passing it earns for each of its words.
    pub fn xp_a_word(self) -> u32 {
        self.0.saturating_add(XP_OVER_STAGE)
    }
}
