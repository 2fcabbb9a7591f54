//! A Blocks field as rows of bits, and how good it is to have. The weights are those of El-Tetris.

use crate::games::blocks::{Facing, Field, HEIGHT, Kind, WIDTH};

const COLUMNS: usize = WIDTH as usize;
/// The visible rows, and room above them for any piece.
const ROWS: usize = HEIGHT as usize + 4;
const FULL: u16 = (1 << COLUMNS) - 1;

const LANDING_HEIGHT: i32 = -4500;
const ROW_CLEARED: i32 = 3418;
const ROW_TRANSITION: i32 = -3218;
const COLUMN_TRANSITION: i32 = -9349;
const HOLE: i32 = -7899;
const WELL: i32 = -3386;
/// For a bot that is saving up for a Quad, by lines cleared.
const SAVING_UP: [i32; 5] = [0, -26_000, -26_000, -20_000, 60_000];

/// The rows from the floor up. Bit 0 is the left column.
#[derive(Clone, Copy)]
pub struct Stack([u16; ROWS]);

/// A piece that has been dropped straight down.
#[derive(Clone, Copy)]
pub struct Placement {
    pub facing: Facing,
    /// The left column of the piece's box.
    pub col: i8,
    /// The stack afterwards.
    pub stack: Stack,
    /// The heights of the piece's four cells, added up.
    cell_heights: i32,
    cleared: usize,
}

impl Stack {
    pub fn of(field: &Field) -> Self {
        let bits = |height: usize| {
            let cells = field.row(HEIGHT - 1 - height as i8).iter().rev();
            cells.fold(0, |bits, cell| bits << 1 | u16::from(cell.is_some()))
        };
        Self(core::array::from_fn(bits))
    }

    pub fn height(&self) -> usize {
        self.0.iter().rposition(|&row| row != 0).map_or(0, |top| top + 1)
    }

    fn column_heights(&self) -> [i8; COLUMNS] {
        let height = |col| self.0.iter().rposition(|row| row >> col & 1 == 1);
        core::array::from_fn(|col| height(col).map_or(0, |top| top as i8 + 1))
    }

    /// Every way to drop a piece.
    pub fn placements(self, kind: Kind) -> impl Iterator<Item = Placement> {
        let different_facings = match kind {
            Kind::O => 1,
            Kind::I | Kind::S | Kind::Z => 2,
            Kind::T | Kind::J | Kind::L => 4,
        };
        let heights = self.column_heights();
        (0..different_facings).map(|turns| Facing::Up.turned(turns)).flat_map(move |facing| {
            (-2..WIDTH).filter_map(move |col| self.place(&heights, kind, facing, col))
        })
    }

    fn place(mut self, heights: &[i8], kind: Kind, facing: Facing, col: i8) -> Option<Placement> {
        let (cells, mut top, mut cell_heights) = (kind.cells(facing), 0, 0);
        for (down, right) in cells {
            top = top.max(heights.get(usize::try_from(col + right).ok()?)? + down);
        }
        for (down, right) in cells {
            *self.0.get_mut((top - down) as usize)? |= 1 << (col + right);
            cell_heights += i32::from(top - down);
        }
        let mut kept = self.0.into_iter().filter(|&row| row != FULL);
        let cleared = ROWS - kept.clone().count();
        let stack = Self(core::array::from_fn(|_| kept.next().unwrap_or(0)));
        Some(Placement { facing, col, stack, cell_heights, cleared })
    }

    /// The stack with its lowest column filled up to the next lowest, so that a well there costs nothing.
    fn without_well(mut self) -> Self {
        let heights = self.column_heights();
        let well = (0..COLUMNS).rev().min_by_key(|&col| heights[col]).unwrap_or(0);
        let rim =
            (0..COLUMNS).filter(|&col| col != well).map(|col| heights[col]).min().unwrap_or(0);
        (heights[well]..rim).for_each(|height| self.0[height as usize] |= 1 << well);
        self
    }

    /// It is highest for a stack that is flat and has no holes.
    fn tidiness(&self) -> i32 {
        let (mut total, mut above, mut covered, mut depths) = (0, 0, 0, [0; COLUMNS]);
        for &row in self.0[..self.height()].iter().rev() {
            let walled = row << 1 | 1 | 1 << (COLUMNS + 1);
            let row_transitions = ((walled ^ walled >> 1) & (FULL << 1 | 1)).count_ones() as i32;
            // An empty row has two, and there are as many rows whatever the stack's height.
            total += ROW_TRANSITION * (row_transitions - 2)
                + COLUMN_TRANSITION * (row ^ above).count_ones() as i32
                + HOLE * (covered & !row).count_ones() as i32;
            let wells = !row & walled & walled >> 2;
            for (col, depth) in depths.iter_mut().enumerate() {
                *depth = if wells >> col & 1 == 1 { *depth + 1 } else { 0 };
                total += WELL * *depth;
            }
            (above, covered) = (row, covered | row);
        }
        total + COLUMN_TRANSITION * (FULL ^ above).count_ones() as i32
    }
}

impl Placement {
    /// What the drop itself is worth, apart from the stack that it leaves.
    pub fn reward(&self, is_saving_up: bool) -> i32 {
        let lines =
            if is_saving_up { SAVING_UP[self.cleared] } else { ROW_CLEARED * self.cleared as i32 };
        lines + LANDING_HEIGHT * self.cell_heights / 4
    }

    /// What the drop and the stack that it leaves are worth.
    pub fn worth(&self, is_saving_up: bool) -> i32 {
        let stack = if is_saving_up { self.stack.without_well() } else { self.stack };
        self.reward(is_saving_up) + stack.tidiness()
    }
}
