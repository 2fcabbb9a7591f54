//! Which tiles link, and by what path.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Board, Cell, Pair, Place};

/// A path's two ends, with its corners between them.
pub type Path = Vec<Place>;

impl Board {
    /// Every tile that a path from `from` reaches, whatever its kind, with the fewest turns to it.
    ///
    /// It searches outwards in up to three straight legs. No run of empty cells is walked twice.
    pub fn reach(&self, from: Place) -> Vec<(Place, u8)> {
        const FOUND: u8 = 4;
        let (mut seen, mut found) = (vec![0_u8; self.cells.len()], Vec::with_capacity(32));
        let mut corners = vec![self.offset(from)];
        seen[corners[0]] = FOUND;
        for turns in 0..=2 {
            for origin in core::mem::take(&mut corners) {
                for (axis, stride) in [(1, 1), (2, self.stride() as isize)] {
                    if seen[origin] & axis != 0 {
                        continue;
                    }
                    seen[origin] |= axis;
                    for stride in [stride, -stride] {
                        let mut at = origin.wrapping_add_signed(stride);
                        while matches!(self.cells[at], Cell::Empty) {
                            if seen[at] == 0 && turns < 2 {
                                corners.push(at);
                            }
                            seen[at] |= axis;
                            at = at.wrapping_add_signed(stride);
                        }
                        if matches!(self.cells[at], Cell::Tile(_)) && seen[at] & FOUND == 0 {
                            seen[at] |= FOUND;
                            found.push((self.place(at), turns));
                        }
                    }
                }
            }
        }
        found
    }

    /// Every pair that can be cleared now, once, with its fewest turns.
    pub fn pairs(&self) -> impl Iterator<Item = (Pair, u8)> {
        self.tiles().flat_map(move |(one, tile)| {
            let is_partner = move |&(other, _): &(Place, u8)| {
                one < other && self.tile(other).is_some_and(|it| it.kind == tile.kind)
            };
            let partners = self.reach(one).into_iter().filter(is_partner);
            partners.map(move |(other, turns)| ([one, other], turns))
        })
    }

    /// The path with the fewest turns, and then the shortest, between two different places.
    pub fn path(&self, pair @ [one, other]: Pair) -> Option<Path> {
        let paths = self.middle_legs(pair).map(|[first, second]| {
            let mut path = vec![one, first, second, other];
            path.dedup();
            path
        });
        let length = |path: &Path| {
            let legs = path.windows(2);
            legs.map(|it| u32::from(it[0].0.abs_diff(it[1].0) + it[0].1.abs_diff(it[1].1)))
                .sum::<u32>()
        };
        paths.min_by_key(|path| (path.len(), length(path)))
    }

    /// Whether [`Self::path`] would find one.
    pub fn has_path(&self, pair: Pair) -> bool {
        self.middle_legs(pair).next().is_some()
    }

    fn middle_legs(&self, [one, other]: Pair) -> impl Iterator<Item = Pair> {
        // The middle leg lies along a row that both ends can walk to, or else along a column.
        let shared = |step| {
            let (one, other) = (self.span(one, step), self.span(other, step));
            *one.start().max(other.start())..=*one.end().min(other.end())
        };
        let along_rows = shared((1, 0)).map(move |row| [(row, one.1), (row, other.1)]);
        let along_columns = shared((0, 1)).map(move |col| [(one.0, col), (other.0, col)]);
        along_rows.chain(along_columns).filter(|&leg| self.is_clear_between(leg))
    }

    /// The rows, or the columns, that a straight walk from a place can stop in.
    fn span(&self, from: Place, (down, right): (i8, i8)) -> RangeInclusive<i8> {
        let end = |sign: i8| {
            let mut at = from;
            while self[(at.0 + sign * down, at.1 + sign * right)] == Cell::Empty {
                at = (at.0 + sign * down, at.1 + sign * right);
            }
            at.0 * down + at.1 * right
        };
        end(-1)..=end(1)
    }

    /// Whether all the cells between two places in one row or one column are empty.
    fn is_clear_between(&self, [one, other]: Pair) -> bool {
        let stride = if one.0 == other.0 { 1 } else { self.stride() };
        let (first, last) = (self.offset(one.min(other)), self.offset(one.max(other)));
        (first + stride..last).step_by(stride).all(|at| self.cells[at] == Cell::Empty)
    }
}
