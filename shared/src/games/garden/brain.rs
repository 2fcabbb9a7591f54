use super::Point;

/// The brain that the player defends.
#[derive(Clone)]
pub struct Brain {
    /// Its position.
    pub at: Point,
    /// The health that it has left. At 0 the game is lost.
    pub health: u32,
    /// Its health when it is unhurt.
    pub full_health: u32,
    /// The health that it has lost in all.
    pub(super) harm: u32,
    /// Whether it has sent out its one brainwave.
    pub(super) has_struck: bool,
    /// How many places of the level's route it has been to.
    pub stops: usize,
}

impl Brain {
    pub(super) fn new(at: Point, health: u32) -> Self {
        Self { at, health, full_health: health, harm: 0, has_struck: false, stops: 1 }
    }

    /// The health that is left, rounded up so that only a lost brain has none.
    pub fn percent(&self) -> u32 {
        (self.health * 100).div_ceil(self.full_health)
    }
}
