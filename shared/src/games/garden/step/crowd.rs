//! Steers zombies around each other.

use crate::games::garden::constants::ZOMBIE_SPACING;
use crate::games::garden::{HEIGHT, MOST_ZOMBIES, Point, WIDTH, Zombie};

/// The side of a grid cell. At this size, all of a zombie's near neighbours are in four cells.
const CELL: i32 = 2 * ZOMBIE_SPACING;
/// The grid has a spare column and a spare row on each side.
const COLUMNS: usize = (WIDTH / CELL + 3) as usize;
const ROWS: usize = (HEIGHT / CELL + 3) as usize;
const NOBODY: u8 = u8::MAX;

/// The zombies by cell, so that finding neighbours does not cost the square of their number.
pub struct Crowd {
    /// A linked list for each cell: the index of the cell's first zombie, and of each zombie's next.
    firsts: [u8; COLUMNS * ROWS],
    nexts: [u8; MOST_ZOMBIES],
}

/// The cell that is `offset` pixels right of and below a position.
fn cell(at: Point, offset: i32) -> usize {
    let along = |it: i32| ((it / Point::PIXEL + offset + CELL) / CELL) as usize;
    along(at.y) * COLUMNS + along(at.x)
}

impl Crowd {
    pub fn of(zombies: &[Zombie]) -> Self {
        let mut crowd = Self { firsts: [NOBODY; _], nexts: [NOBODY; _] };
        for (index, zombie) in zombies.iter().enumerate() {
            crowd.nexts[index] =
                core::mem::replace(&mut crowd.firsts[cell(zombie.at, 0)], index as u8);
        }
        crowd
    }

    /// The way that a zombie should go to its goal, around those in front of it.
    ///
    /// It gives way only to zombies that are nearer to that goal, so the first always gets through.
    pub fn steer(&self, zombies: &[Zombie], index: usize, goal: Point) -> Point {
        let at = zombies[index].at;
        let (ahead, corner) =
            ((goal - at).stretched(ZOMBIE_SPACING / 3), cell(at, -ZOMBIE_SPACING));
        let (mut way, mut ahead_length, own_place) =
            (ahead, None, (at.distance_squared(goal), index));
        for cell in [corner, corner + 1, corner + COLUMNS, corner + COLUMNS + 1] {
            let mut next = self.firsts[cell];
            while next != NOBODY {
                let (other, there) = (usize::from(next), zombies[usize::from(next)].at);
                if at.is_within(ZOMBIE_SPACING, there)
                    && (there.distance_squared(goal), other) < own_place
                {
                    way = way
                        + push_away(
                            at - there,
                            ahead,
                            *ahead_length.get_or_insert_with(|| ahead.length()),
                        );
                }
                next = self.nexts[other];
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
