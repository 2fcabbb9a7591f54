use serde::{Deserialize, Serialize};

use super::{Board, Cell, Pair, Place};

/// Which way tiles go to fill a gap. They stop at a stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gravity {
    /// They stay where they are.
    #[default]
    None,
    /// Towards the last row.
    Down,
    /// Down, and then empty columns close up to the left. A column with a stone stays where it is.
    Collapse,
    /// Towards the first column.
    Left,
    /// Towards the middle column and the middle row.
    Centre,
}

impl Gravity {
    /// Every gravity that any rules version has, with its name in a level file.
    pub const ALL: [(Self, &'static str); 5] = [
        (Self::None, "none"),
        (Self::Down, "down"),
        (Self::Collapse, "collapse"),
        (Self::Left, "left"),
        (Self::Centre, "centre"),
    ];
}

impl Board {
    /// Takes two tiles away, and lets the rest fall.
    pub fn clear(&mut self, pair: Pair, gravity: Gravity) {
        pair.into_iter().for_each(|place| self[place] = Cell::Empty);
        self.settle(gravity);
    }

    /// Lets tiles fall until none can.
    pub fn settle(&mut self, gravity: Gravity) {
        let (rows, cols) = self.size();
        match gravity {
            Gravity::None => {}
            Gravity::Down => {
                (0..cols).for_each(|col| _ = self.pack((rows - 1, col), (-1, 0), rows))
            }
            Gravity::Left => (0..rows).for_each(|row| _ = self.pack((row, 0), (0, 1), cols)),
            Gravity::Collapse => {
                self.settle(Gravity::Down);
                self.close_columns();
            }
            Gravity::Centre => while self.pack_to_centre() {},
        }
    }

    /// Packs a line of cells towards its first, or the nearest stone. Returns whether any tile moved.
    fn pack(&mut self, floor: Place, (down, right): (i8, i8), length: i8) -> bool {
        let stride = isize::from(down) * self.stride() as isize + isize::from(right);
        let (mut at, mut free, mut has_moved) = (self.offset(floor), self.offset(floor), false);
        for _ in 0..length {
            match self.cells[at] {
                Cell::Empty => {}
                Cell::Stone => free = at.wrapping_add_signed(stride),
                Cell::Tile(_) => {
                    has_moved |= free != at;
                    self.cells.swap(free, at);
                    free = free.wrapping_add_signed(stride);
                }
            }
            at = at.wrapping_add_signed(stride);
        }
        has_moved
    }

    /// Packs each half of each row towards the middle, and then of each column.
    fn pack_to_centre(&mut self) -> bool {
        let ((rows, cols), mut has_moved) = (self.size(), false);
        let (upper, left) = (rows / 2, cols / 2);
        for row in 0..rows {
            has_moved |= self.pack((row, left - 1), (0, -1), left)
                | self.pack((row, left), (0, 1), cols - left);
        }
        for col in 0..cols {
            has_moved |= self.pack((upper - 1, col), (-1, 0), upper)
                | self.pack((upper, col), (1, 0), rows - upper);
        }
        has_moved
    }

    /// Moves columns left into empty ones. The board must have settled downwards.
    fn close_columns(&mut self) {
        let ((rows, cols), mut free) = (self.size(), 0);
        for col in 0..cols {
            if (0..rows).any(|row| self[(row, col)] == Cell::Stone) {
                free = col + 1;
            } else if self[(rows - 1, col)] != Cell::Empty {
                for row in (0..rows).take_while(|_| free != col) {
                    self[(row, free)] = core::mem::replace(&mut self[(row, col)], Cell::Empty);
                }
                free += 1;
            }
        }
    }
}
