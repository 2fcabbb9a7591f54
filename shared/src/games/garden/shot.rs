use super::{Delivery, PlantKind, Point, Rulebook, Weapon, Zombie};
use crate::run::{TICKS_PER_SECOND, ticks};

/// How long a lob is in the air, however far it goes.
const LOB_TICKS: i32 = ticks(800) as i32;

/// Something that a plant has fired. It flies straight, as seen from above.
#[derive(Clone)]
pub struct Shot {
    /// The kind of plant that fired it.
    pub kind: PlantKind,
    /// The position of the ground under it.
    pub at: Point,
    /// The tick of play at which it was fired.
    pub since: u32,
    /// The tick of play at which it comes down, if it has hit nothing.
    pub drops_at: u32,
    /// What it does.
    pub weapon: &'static Weapon,
    pub(super) velocity: Point,
}

impl Shot {
    /// A shot that is aimed at where the zombie will be when it arrives.
    pub(super) fn aimed(
        rules: &Rulebook,
        (kind, weapon): (PlantKind, &'static Weapon),
        from: Point,
        target: &Zombie,
        range: i32,
        now: u32,
    ) -> Self {
        let flight_ticks = |pixels: i32| pixels * TICKS_PER_SECOND as i32 / rules.shot_speed;
        let ahead = |ticks| target.at + target.velocity.times(ticks) - from;
        let (velocity, lasts) = if weapon.delivery == Delivery::Straight {
            let way = ahead(flight_ticks((target.at - from).length() / Point::PIXEL));
            (way.at_speed(rules.shot_speed), flight_ticks(range + 2 * rules.shot_reach))
        } else {
            (ahead(LOB_TICKS).rescaled(LOB_TICKS, 1), LOB_TICKS)
        };
        Self { kind, at: from, since: now, drops_at: now + lasts as u32, weapon, velocity }
    }
}
