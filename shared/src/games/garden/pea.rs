use super::{Point, Rulebook, Zombie};
use crate::run::TICKS_PER_SECOND;

/// A pea in the air. It flies straight, and hits only the first zombie that it meets.
#[derive(Clone)]
pub struct Pea {
    /// The position of the ground under it.
    pub at: Point,
    pub(super) velocity: Point,
    /// The tick of play at which it drops if it has hit nothing.
    pub(super) drops_at: u32,
}

impl Pea {
    /// A pea that is aimed at where the zombie will be when it arrives.
    pub(super) fn aimed(
        rules: &Rulebook,
        from: Point,
        target: &Zombie,
        range: i32,
        now: u32,
    ) -> Self {
        let flight_ticks = |pixels: i32| pixels * TICKS_PER_SECOND as i32 / rules.pea_speed;
        let lead = target.velocity.times(flight_ticks((target.at - from).length() / Point::PIXEL));
        let velocity = (target.at + lead - from).at_speed(rules.pea_speed);
        Self {
            at: from,
            velocity,
            drops_at: now + flight_ticks(range + 2 * rules.pea_reach) as u32,
        }
    }
}
