use strum::EnumCount;

use super::Goal;

/// What has happened in a game so far, as far as a level's goals ask about it.
#[derive(Clone, Default)]
pub struct Deeds([u32; Goal::COUNT]);

impl Deeds {
    /// The figure that a goal's number is compared with.
    pub fn of(&self, goal: Goal) -> u32 {
        self.0[goal as usize]
    }

    /// Whether a goal would be met if the level were won now.
    pub fn meet(&self, (goal, number): (Goal, u32)) -> bool {
        match goal {
            Goal::Brain | Goal::Eaten | Goal::Planted | Goal::Time => self.of(goal) <= number,
            _ => self.of(goal) >= number,
        }
    }

    pub(super) fn count(&mut self, goal: Goal) {
        self.0[goal as usize] += 1;
    }

    pub(super) fn set(&mut self, goal: Goal, figure: u32) {
        self.0[goal as usize] = figure;
    }
}
