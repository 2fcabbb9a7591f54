//! When a missed word comes back, by FSRS with its default parameters.

use fsrs::{FSRS, MemoryState};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// A word comes back when the chance of still knowing it has fallen to this.
const RETENTION: f32 = 0.9;
/// A word comes due this much early, so that "tomorrow" holds for a lesson at an earlier hour.
const SLACK_MS: i64 = DAY_MS / 4;

/// How well one person knows one word.
#[derive(Clone, Copy)]
pub struct Memory {
    pub stability: f32,
    pub difficulty: f32,
    pub reviewed_at: i64,
    pub due_at: i64,
}

impl Memory {
    /// What an answer makes of a memory. `None` if it changes nothing: a right answer counts only
    /// for a word that is due.
    pub fn after(before: Option<Self>, is_right: bool, now: i64) -> Option<Self> {
        if is_right && before.is_none_or(|it| it.due_at > now) {
            return None;
        }
        let state =
            before.map(|it| MemoryState { stability: it.stability, difficulty: it.difficulty });
        let days = before.map_or(0, |it| (now + SLACK_MS - it.reviewed_at).max(0) / DAY_MS);
        let next = FSRS::default().next_states(state, RETENTION, days as u32).ok()?;
        let (memory, wait_ms) = match is_right {
            true => {
                (next.good.memory, (next.good.interval.round() as i64).max(1) * DAY_MS - SLACK_MS)
            }
            false => (next.again.memory, 0),
        };
        let MemoryState { stability, difficulty } = memory;
        Some(Self { stability, difficulty, reviewed_at: now, due_at: now + wait_ms })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives each answer just as the word comes due, and returns the days until the next.
    fn intervals(answers: &[bool]) -> Vec<i64> {
        let mut memory: Option<Memory> = None;
        let answer = |&is_right| {
            let now = memory.map_or(0, |it| it.due_at);
            memory = Memory::after(memory, is_right, now);
            (memory.unwrap().due_at + SLACK_MS - now) / DAY_MS
        };
        answers.iter().map(answer).collect()
    }

    #[test]
    fn a_missed_word_is_due_at_once_and_then_at_growing_intervals() {
        let days = intervals(&[false, true, true, true, true, true]);
        assert_eq!(days[..2], [0, 1]);
        assert!(days.is_sorted_by(|one, next| one < next), "{days:?}");
    }

    #[test]
    fn missing_it_again_brings_it_back_sooner() {
        let days = intervals(&[false, true, true, true, true, false, true]);
        assert!(days[5] == 0 && days[6] < days[4], "{days:?}");
    }

    #[test]
    fn a_right_answer_adds_no_word_and_puts_off_none_that_is_not_due() {
        let learnt = Memory::after(Memory::after(None, false, 0), true, 0);
        assert!(learnt.is_some());
        assert!(
            Memory::after(None, true, 0).is_none() && Memory::after(learnt, true, 1000).is_none()
        );
    }
}
