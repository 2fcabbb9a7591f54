//! XP, and the levels that it reaches.

/// Going from level n to the next costs n times this.
const STEP_XP: u32 = 10;

/// An account's XP and level. Losing XP leaves the level where it is.
///
/// ```
/// use shared::level::Experience;
///
/// let after_a_miss = Experience::NONE.plus(31).plus(-2);
/// assert_eq!((after_a_miss.xp, after_a_miss.level), (29, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Experience {
    /// All that was earned, less all that was lost.
    pub xp: u32,
    /// The highest level reached.
    pub level: u32,
}

impl Experience {
    /// Where everyone starts.
    pub const NONE: Self = Self { xp: 0, level: 1 };

    /// The experience after a gain or a loss. XP stops at zero.
    pub fn plus(self, change: i32) -> Self {
        let (xp, mut level) = (self.xp.saturating_add_signed(change), self.level);
        while threshold(level + 1) <= xp.into() {
            level += 1;
        }
        Self { xp, level }
    }

    /// The same XP, with the level worked out afresh from it, which may be lower.
    pub fn reassessed(self) -> Self {
        Self { level: 1, ..self }.plus(0)
    }

    /// How much more XP the next level takes, and how much it takes from the start of this one.
    pub fn to_next_level(self) -> (u32, u32) {
        (threshold(self.level + 1).saturating_sub(self.xp.into()) as u32, STEP_XP * self.level)
    }
}

/// The XP at which a level is reached.
fn threshold(level: u32) -> u64 {
    u64::from(STEP_XP) * u64::from(level) * u64::from(level - 1) / 2
}
