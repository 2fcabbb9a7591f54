use super::Difficulty;

/// What a miss costs a player.
pub const MISS_XP: u32 = 2;
const MOST_WORDS: u32 = 8;
const STAGES_TO_A_WORD: u32 = 4;
const LONGEST_LOOK_MS: u32 = 4000;
const SHORTEST_LOOK_MS: u32 = 1000;
const LOOK_STEP_MS: u32 = 100;
const XP_OVER_STAGE: u32 = 4;

/// A stage of WordHunter, counted from 1. They never end.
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
    /// The first that is not among the `passed`.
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

    /// How long and how rare its words are.
    pub fn difficulty(self) -> Difficulty {
        Difficulty::new(self.0)
    }

    /// What passing it earns for each of its words.
    pub fn xp_a_word(self) -> u32 {
        self.0.saturating_add(XP_OVER_STAGE)
    }
}
