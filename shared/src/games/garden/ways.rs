//! How zombies get around ponds and rocks.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::{Circle, Point, Spot};

/// The side of a cell, in pixels.
const CELL: i16 = 24;
/// Ways keep this many pixels clear of an obstacle.
const CLEARANCE: i32 = 14;
const UNREACHED: i32 = i32::MAX;

/// For each cell of the field, the next corner on a short way to the brain.
///
/// Nothing ever stops a zombie's step, so none can get stuck: one that is pushed into a pond wades out.
#[derive(Clone, Default)]
pub struct Ways {
    /// `None` where the brain is in sight, or cannot be reached. Empty if there are no obstacles.
    corners: Vec<Option<Spot>>,
    columns: usize,
    /// Where the brain was when they were found.
    goal: Point,
}

/// Whether a straight line keeps `margin` pixels clear of every circle.
pub fn is_clear(circles: &[Circle], margin: i32, from: Point, to: Point) -> bool {
    circles.iter().all(|&[x, y, radius]| {
        !Point::from([x, y]).is_near_line(i32::from(radius) + margin, from, to)
    })
}

impl Ways {
    /// Spreads out from the brain. A cell takes over its neighbour's corner if it can see it, so
    /// that ways run at any angle.
    pub fn new(field: Spot, obstacles: &[Circle], goal: Point) -> Self {
        let [columns, rows] = field.map(|it| (it / CELL + 1) as usize);
        let mut ways = Self { corners: Vec::new(), columns, goal };
        if obstacles.is_empty() {
            return ways;
        }
        let middle =
            |cell: usize| [cell % columns, cell / columns].map(|it| it as i16 * CELL + CELL / 2);
        let is_free =
            Vec::from_iter((0..columns * rows).map(|cell| {
                is_clear(obstacles, CLEARANCE, middle(cell).into(), middle(cell).into())
            }));
        ways.corners.resize(is_free.len(), None);
        let mut lengths = alloc::vec![UNREACHED; is_free.len()];
        let mut queue = VecDeque::from([ways.cell(goal)]);
        lengths[queue[0]] = 0;
        while let Some(cell) = queue.pop_front() {
            let (here, corner) = (Point::from(middle(cell)), ways.corners[cell]);
            let bend = corner.map_or(goal, Point::from);
            let sides = [
                (cell % columns > 0).then(|| cell - 1),
                (cell % columns + 1 < columns).then(|| cell + 1),
                cell.checked_sub(columns),
                (cell + columns < is_free.len()).then(|| cell + columns),
            ];
            for next in sides.into_iter().flatten() {
                let there = Point::from(middle(next));
                let (corner, step) = if !is_free[next] {
                    // Wading is slow to the search, so the way out of an obstacle is its nearest edge.
                    (Some(middle(cell)), 100 * i32::from(CELL) * Point::PIXEL)
                } else if is_clear(obstacles, CLEARANCE, there, bend) {
                    (corner, (there - bend).length() - (here - bend).length())
                } else {
                    (Some(middle(cell)), i32::from(CELL) * Point::PIXEL)
                };
                // A gain of less than a pixel is not worth searching on from.
                if lengths[cell] + step < lengths[next] - Point::PIXEL {
                    (lengths[next], ways.corners[next]) = (lengths[cell] + step, corner);
                    queue.push_back(next);
                }
            }
        }
        ways
    }

    /// Where to head for on the way to the brain, unless that is the brain itself.
    pub fn corner(&self, at: Point) -> Option<Point> {
        self.corners.get(self.cell(at)).copied().flatten().map(Point::from)
    }

    /// Whether the brain has moved so far that the ways must be found again.
    pub fn are_stale(&self, brain: Point) -> bool {
        !self.goal.is_within(2 * i32::from(CELL), brain)
    }

    fn cell(&self, at: Point) -> usize {
        let [column, row] = at.spot().map(|it| (it / CELL) as usize);
        row * self.columns + column
    }
}
