use fsrs::{FSRS, MemoryState};
use serde::{Deserialize, Serialize};

use crate::DAY_MS;
use crate::api::Way;

/// The strength from which a word counts as known.
pub const KNOWN: u8 = 4;
/// The strength from which a word has been spelt, and not only recognised.
const SPELT: u8 = 3;

/// A word comes back when the chance of still knowing it has fallen to this.
const RETENTION: f32 = 0.9;
/// A word comes due this much early, so that "tomorrow" holds for a lesson at an earlier hour.
const SLACK_MS: i64 = DAY_MS / 4;

/// How well one person knows one word, and when it comes back. Times are in milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// From 0 to 5. It decides how the word is asked.
    pub strength: u8,
    /// How often it has been missed.
    pub misses: u32,
    /// FSRS's model of the memory. It is 0 until the word has been asked.
    pub stability: f32,
    /// Likewise.
    pub difficulty: f32,
    /// When that model last changed.
    pub reviewed_at: i64,
    /// When the word should be reviewed.
    pub due_at: i64,
}

impl Progress {
    /// The highest strength.
    pub const STRONGEST: u8 = 5;

    /// The progress after an answer, or `None` if the answer shows nothing.
    pub fn after(before: Option<Self>, way: Way, is_right: bool, now: i64) -> Option<Self> {
        let old = before.unwrap_or(Self { reviewed_at: now, due_at: now, ..Self::default() });
        let strength = match way {
            Way::Learn => return before.is_none().then_some(old),
            _ if !is_right => old.strength.saturating_sub(1).min(SPELT - 1),
            // Keeping a word in mind for a moment is not meeting it.
            Way::Flash if before.is_none() => return None,
            Way::Meaning | Way::Ear | Way::Gap => (old.strength + 1).clamp(SPELT, Self::STRONGEST),
            Way::Flash => old.strength.max(SPELT),
            Way::Tiles | Way::Order => old.strength.max(SPELT.min(old.strength + 1)),
            _ => old.strength.max((SPELT - 1).min(old.strength + 1)),
        };
        let new = Self { strength, misses: old.misses + u32::from(!is_right), ..old };
        // A right answer moves the review only of a word that is due.
        if is_right && old.due_at > now { Some(new) } else { new.rescheduled(is_right, now) }
    }

    fn rescheduled(self, is_right: bool, now: i64) -> Option<Self> {
        let Self { stability, difficulty, .. } = self;
        let memory = (stability > 0.0).then_some(MemoryState { stability, difficulty });
        let days = (now + SLACK_MS - self.reviewed_at).max(0) / DAY_MS;
        // `default` could panic, and its message would add the printing of floats to the wasm.
        let next = FSRS::new(&[]).ok()?.next_states(memory, RETENTION, days as u32).ok()?;
        let (memory, wait_ms) = match is_right {
            false => (next.again.memory, 0),
            true if self.strength < SPELT => (next.good.memory, DAY_MS - SLACK_MS),
            true => {
                (next.good.memory, (next.good.interval.round() as i64).max(1) * DAY_MS - SLACK_MS)
            }
        };
        let MemoryState { stability, difficulty } = memory;
        Some(Self { stability, difficulty, reviewed_at: now, due_at: now + wait_ms, ..self })
    }
}
