use alloc::vec::Vec;

use super::ways::{self, Ways};
use super::{Circle, HEIGHT, Level, MARGIN, Plant, Point, Rulebook, WIDTH};
use crate::rng::Rng;

/// The field's tombstones, ponds and rocks, and where they let things stand and go.
#[derive(Clone)]
pub struct Ground {
    /// The rules that give its distances.
    pub rules: &'static Rulebook,
    /// A position for every tombstone that the game may have, whether or not it is in use.
    positions: Vec<Point>,
    pub(super) tombstone_count: u8,
    /// The ponds, and after them the rocks.
    obstacles: Vec<Circle>,
    pond_count: usize,
    ways: Ways,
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
    /// The plant's card is not in the hand, or is recharging.
    NotReady,
    /// The position is on water, and the plant does not float.
    Water,
    /// The plant floats, and the position is not on water.
    Dry,
    /// The position is on a rock.
    Rock,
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
        let (obstacles, ways) = Default::default();
        Self { rules, positions, tombstone_count: 1, obstacles, pond_count: 0, ways }
    }

    pub(super) fn of_level(rules: &'static Rulebook, level: &Level) -> Self {
        let obstacles = [&level.ponds[..], &level.rocks].concat();
        Self {
            rules,
            positions: level.tombstones.iter().map(|&it| it.into()).collect(),
            tombstone_count: level.tombstones.len() as u8,
            ways: Ways::new(rules.field, &obstacles, level.route[0].into()),
            obstacles,
            pond_count: level.ponds.len(),
        }
    }

    /// Where a zombie on foot heads for next, on its way to the brain.
    pub fn way(&self, from: Point, brain: Point) -> Point {
        self.ways.corner(from).unwrap_or(brain)
    }

    /// Whether a position is on a pond.
    pub fn is_water(&self, at: Point) -> bool {
        !ways::is_clear(&self.obstacles[..self.pond_count], 0, at, at)
    }

    /// Whether no rock is between two positions.
    pub fn is_in_sight(&self, from: Point, to: Point) -> bool {
        ways::is_clear(&self.obstacles[self.pond_count..], 0, from, to)
    }

    /// Whether no pond or rock is between them.
    pub(super) fn is_walkable(&self, from: Point, to: Point) -> bool {
        ways::is_clear(&self.obstacles, 0, from, to)
    }

    /// Keeps the ways leading to a brain that moves.
    pub(super) fn follow(&mut self, brain: Point) {
        if self.ways.are_stale(brain) {
            self.ways = Ways::new(self.rules.field, &self.obstacles, brain);
        }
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
        floats: bool,
        brain: Point,
        plants: &[Plant],
    ) -> Result<(), Refusal> {
        self.check(at, MARGIN, self.rules.grave_radius)?;
        if !ways::is_clear(&self.obstacles[self.pond_count..], MARGIN / 2, at, at) {
            return Err(Refusal::Rock);
        } else if floats != self.is_water(at) {
            return Err(if floats { Refusal::Dry } else { Refusal::Water });
        }
        let is_taken = at.is_within(self.rules.brain_radius, brain)
            || plants.iter().any(|plant| at.is_within(self.rules.plant_spacing, plant.at));
        if is_taken { Err(Refusal::Taken) } else { Ok(()) }
    }

    fn check(&self, at: Point, to_edge: i32, to_tombstone: i32) -> Result<(), Refusal> {
        if self.rules.inside(at, to_edge) != at {
            Err(Refusal::Edge)
        } else if self.tombstones().iter().any(|&it| at.is_within(to_tombstone, it)) {
            Err(Refusal::Tombstone)
        } else {
            Ok(())
        }
    }
}
