use alloc::vec::Vec;

use super::{Kind, Piece, Place};

/// Columns in the field.
pub const WIDTH: i8 = 10;
/// Visible rows in the field.
pub const HEIGHT: i8 = 20;
/// Rows above the visible ones, where a stack may poke out.
const HIDDEN: i8 = 20;

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// Part of a piece of this kind.
    Piece(Kind),
    /// Part of a row that a rival sent.
    Garbage,
}

/// One row's cells.
pub type Row = [Option<Block>; WIDTH as usize];

const EMPTY_ROW: Row = [None; WIDTH as usize];

/// The blocks that have come to rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field([Row; (HIDDEN + HEIGHT) as usize]);

impl Default for Field {
    fn default() -> Self {
        Self([EMPTY_ROW; _])
    }
}

impl Field {
    /// A visible or hidden row.
    pub fn row(&self, row: i8) -> &Row {
        &self.0[(HIDDEN + row) as usize]
    }

    /// Puts a block in a cell.
    pub fn fill(&mut self, (row, col): Place, kind: Kind) {
        self.0[(HIDDEN + row) as usize][col as usize] = Some(Block::Piece(kind));
    }

    /// Whether a cell is inside the walls and holds no block.
    pub fn is_free(&self, (row, col): Place) -> bool {
        (-HIDDEN..HEIGHT).contains(&row)
            && (0..WIDTH).contains(&col)
            && self.row(row)[col as usize].is_none()
    }

    /// Whether all of a piece's cells are free.
    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// Where a piece stops if it keeps moving by `down` and `right`.
    pub fn slide(&self, mut piece: Piece, down: i8, right: i8) -> Piece {
        while self.fits(piece.moved(down, right)) {
            piece = piece.moved(down, right);
        }
        piece
    }

    /// How many rows lie between the floor and the top of the highest block.
    pub fn stack_height(&self) -> i8 {
        let top = (-HIDDEN..HEIGHT).find(|&row| *self.row(row) != EMPTY_ROW);
        top.map_or(0, |row| HEIGHT - row)
    }

    /// Pushes the stack up by a row of garbage, which is full but for one column.
    pub(super) fn raise(&mut self, hole: u8) {
        let mut row = [Some(Block::Garbage); _];
        row[usize::from(hole)] = None;
        self.0.copy_within(1.., 0);
        self.0[self.0.len() - 1] = row;
    }

    /// The row with the most cells that are empty and covered, if any has one. Of equal rows it is the highest.
    pub(super) fn messiest_row(&self) -> Option<i8> {
        let (mut is_covered, mut messiest, mut most) = ([false; WIDTH as usize], None, 0);
        for row in -HIDDEN..HEIGHT {
            let mut holes = 0;
            for (is_covered, block) in is_covered.iter_mut().zip(self.row(row)) {
                holes += u32::from(*is_covered && block.is_none());
                *is_covered |= block.is_some();
            }
            if holes > most {
                (messiest, most) = (Some(row), holes);
            }
        }
        messiest
    }

    /// Removes a row, and lets those above it fall.
    pub(super) fn take_row(&mut self, row: i8) -> Row {
        let (index, blocks) = ((HIDDEN + row) as usize, *self.row(row));
        self.0.copy_within(..index, 1);
        self.0[0] = EMPTY_ROW;
        blocks
    }

    /// Removes the full rows and lets the rest fall. Returns each with its number, top first.
    pub(super) fn clear_full_rows(&mut self) -> Vec<(i8, Row)> {
        let mut cleared = Vec::new();
        for row in -HIDDEN..HEIGHT {
            if self.row(row).iter().all(Option::is_some) {
                cleared.push((row, self.take_row(row)));
            }
        }
        cleared
    }
}
