//! Steers zombies around each other.

use crate::games::garden::constants::ZOMBIE_SPACING;
use crate::games::garden::{HEIGHT, MOST_ZOMBIES, Point, WIDTH, Zombie};

/// The side of a grid cell. At this size, all of a zombie's near neighbours are in four cells.
const CELL: i32 = 2 * ZOMBIE_SPACING;
/// The grid has a spare column and a spare row on each side.
const COLUMNS: usize = (WIDTH / CELL + 3) as usize;
const ROWS: usize = (HEIGHT / CELL + 3) as usize;

/// The zombies by cell, so that finding neighbours does not cost the square of their number.
pub struct Crowd {
    /// Each zombie's position and index, in the order of their cells.
    members: [(Point, u8); MOST_ZOMBIES],
    /// Where each cell begins among those.
    starts: [u8; COLUMNS * ROWS + 1],
}

/// The cell that is `offset` pixels right of and below a position.
fn cell(at: Point, offset: i32) -> usize {
    let along = |it: i32| ((it / Point::PIXEL + offset + CELL) / CELL) as usize;
    along(at.y) * COLUMNS + along(at.x)
}

impl Crowd {
    pub fn of(zombies: &[Zombie]) -> Self {
        let (mut members, mut starts) = ([(Point::default(), 0); _], [0; _]);
        zombies.iter().for_each(|it| starts[cell(it.at, 0)] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each cell is filled from its end.
        for (index, zombie) in (0..).zip(zombies) {
            let start = &mut starts[cell(zombie.at, 0)];
            *start -= 1;
            members[usize::from(*start)] = (zombie.at, index);
        }
        Self { members, starts }
    }

    /// The way that the zombie with this index and position should go to its goal, around those in front of it.
    ///
    /// It gives way only to zombies that are nearer to that goal, so the first always gets through.
    pub fn steer(&self, index: usize, at: Point, goal: Point) -> Point {
        let (ahead, corner) =
            ((goal - at).stretched(ZOMBIE_SPACING / 3), cell(at, -ZOMBIE_SPACING));
        let (mut way, mut ahead_length, own_place) =
            (ahead, None, (at.distance_squared(goal), index as u8));
        for left in [corner, corner + COLUMNS] {
            let two_cells = usize::from(self.starts[left])..usize::from(self.starts[left + 2]);
            for &(there, other) in &self.members[two_cells] {
                if at.is_within(ZOMBIE_SPACING, there)
                    && (there.distance_squared(goal), other) < own_place
                {
                    let length = *ahead_length.get_or_insert_with(|| ahead.length());
                    way = way + push_away(at - there, ahead, length);
                }
            }
        }
        way
    }
}

/// The push that a zombie gets from a neighbour. It is stronger the nearer they are, and partly
/// sideways, so that a queue of zombies fans out and does not halt.
fn push_away(apart: Point, ahead: Point, ahead_length: i32) -> Point {
    let distance = apart.length();
    let overlap = (ZOMBIE_SPACING - distance / Point::PIXEL) * Point::PIXEL;
    let side = if apart.x * ahead.y >= apart.y * ahead.x { 1 } else { -1 };
    apart.rescaled(distance, 2 * overlap)
        + Point { x: ahead.y, y: -ahead.x }.rescaled(ahead_length, side * overlap)
}
