use alloc::vec::Vec;

use super::{HEIGHT, MARGIN, Plant, Point, Rulebook, WIDTH};
use crate::rng::Rng;

/// The field's tombstones, and where they let the brain and plants stand.
#[derive(Clone)]
pub struct Ground {
    /// The rules that give its distances.
    pub rules: &'static Rulebook,
    /// A position for every tombstone that the game may have, whether or not it is in use.
    positions: Vec<Point>,
    pub(super) tombstone_count: u8,
}

/// Why the brain or a plant cannot be put somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The position is off the field, or too near to its edge.
    Edge,
    /// The position is too near to a tombstone.
    Tombstone,
    /// A plant or the brain is there.
    Taken,
    /// The player cannot pay the plant's [`Rulebook::cost`].
    CannotAfford,
}

impl Ground {
    pub(super) fn new(rules: &'static Rulebook, rng: &mut Rng) -> Self {
        let mirrors = [WIDTH, HEIGHT].map(|size| (rng.below(2) == 1).then_some(size as i16));
        let mut positions = Vec::new();
        for area in rules.tombstone_areas {
            positions.push(Point::from([0, 1].map(|axis| {
                let offset = area[axis] + rng.below(area[axis + 2] as u32) as i16;
                mirrors[axis].map_or(offset, |size| size - offset)
            })));
        }
        Self { rules, positions, tombstone_count: 1 }
    }

    /// The tombstones that are in use. Zombies spawn beside them.
    pub fn tombstones(&self) -> &[Point] {
        &self.positions[..self.tombstone_count.into()]
    }

    /// Whether the brain may stand at a position.
    pub fn check_brain(&self, at: Point) -> Result<(), Refusal> {
        self.check(at, self.rules.brain_to_edge, self.rules.brain_to_tombstone)
    }

    /// A good position for the brain: far from the tombstones, with room behind it for sunflowers.
    pub fn suggested_brain_position(&self) -> Point {
        const GRID: usize = 140;
        let room = 2 * self.rules.brain_to_edge as i16;
        let (mut best, mut furthest) = (Point::default(), None);
        for x in (room..WIDTH as i16 - room + 1).step_by(GRID) {
            for y in (room..HEIGHT as i16 - room + 1).step_by(GRID) {
                let at = Point::from([x, y]);
                let nearest = self.tombstones().iter().map(|it| it.distance_squared(at)).min();
                if nearest >= furthest {
                    (best, furthest) = (at, nearest);
                }
            }
        }
        best
    }

    pub(super) fn check_plant(
        &self,
        at: Point,
        brain: Point,
        plants: &[Plant],
    ) -> Result<(), Refusal> {
        self.check(at, MARGIN, self.rules.grave_radius)?;
        let is_taken = at.is_within(self.rules.brain_radius, brain)
            || plants.iter().any(|plant| at.is_within(self.rules.plant_spacing, plant.at));
        if is_taken { Err(Refusal::Taken) } else { Ok(()) }
    }

    fn check(&self, at: Point, to_edge: i32, to_tombstone: i32) -> Result<(), Refusal> {
        if at.inside(to_edge) != at {
            Err(Refusal::Edge)
        } else if self.tombstones().iter().any(|&it| at.is_within(to_tombstone, it)) {
            Err(Refusal::Tombstone)
        } else {
            Ok(())
        }
    }
}
