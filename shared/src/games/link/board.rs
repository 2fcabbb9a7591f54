use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// The cells around the board on each side: a ring of empty ones that paths may use, and then a ring
/// of stones, so that a walk needs no bounds check.
const MARGIN: i8 = 2;
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// A row and a column, from 0. The empty ring around the board is at -1, and one past the last.
pub type Place = (i8, i8);
/// The places of two tiles.
pub type Pair = [Place; 2];

/// A tile on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// Tiles of one kind can clear each other.
    pub kind: u8,
    /// It stays the same through falls and shuffles, and is less than the number of tiles dealt.
    pub id: u16,
}

/// What is at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Paths cross it, and tiles fall through it.
    Empty,
    /// It never moves, and blocks paths and falls.
    Stone,
    /// A tile.
    Tile(Tile),
}

/// Tiles and stones on a grid.
///
/// ```
/// use shared::games::link::Board;
///
/// let board = Board::from_rows(&["AB#", "#BA"]);
/// assert_eq!(board.path([(0, 0), (1, 2)]), None);
/// assert_eq!(board.pairs().collect::<Vec<_>>(), [([(0, 1), (1, 1)], 0)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: i8,
    cols: i8,
    pub(super) cells: Vec<Cell>,
}

impl Board {
    /// `.` is empty, `#` a stone and each letter a kind. Anything else is a tile of the first kind.
    /// There must be at least one row, and all must be of the same length.
    pub fn from_rows(text: &[impl AsRef<str>]) -> Self {
        let (rows, cols) = (text.len() as i8, text[0].as_ref().chars().count() as i8);
        let size = (rows + 2 * MARGIN) as usize * (cols + 2 * MARGIN) as usize;
        let (mut board, mut count) = (Self { rows, cols, cells: vec![Cell::Stone; size] }, 0);
        for place in (-1..=rows).flat_map(|row| (-1..=cols).map(move |col| (row, col))) {
            board[place] = Cell::Empty;
        }
        let marks = text.iter().flat_map(|row| row.as_ref().chars());
        for (place, mark) in board.places().zip(marks) {
            board[place] = match mark {
                '.' => Cell::Empty,
                '#' => Cell::Stone,
                _ => {
                    let kind = LETTERS.iter().position(|&it| char::from(it) == mark);
                    count += 1;
                    Cell::Tile(Tile { kind: kind.unwrap_or(0) as u8, id: count - 1 })
                }
            };
        }
        board
    }

    /// The board as text, in the form that [`Self::from_rows`] takes.
    pub fn to_rows(&self) -> Vec<String> {
        let mark = |place| match self[place] {
            Cell::Empty => '.',
            Cell::Stone => '#',
            Cell::Tile(tile) => LETTERS[usize::from(tile.kind)].into(),
        };
        (0..self.rows).map(|row| (0..self.cols).map(|col| mark((row, col))).collect()).collect()
    }

    /// How many rows and columns it has.
    pub fn size(&self) -> (i8, i8) {
        (self.rows, self.cols)
    }

    /// Every place on the board, row by row, without the ring around it.
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let (rows, cols) = self.size();
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// The tile at a place. The place may be off the board.
    pub fn tile(&self, (row, col): Place) -> Option<Tile> {
        let is_inside = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
        if is_inside && let Cell::Tile(tile) = self[(row, col)] { Some(tile) } else { None }
    }

    /// Every tile with its place, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Place, Tile)> {
        self.places().filter_map(|place| Some((place, self.tile(place)?)))
    }

    /// How far apart two rows are in `cells`.
    pub(super) fn stride(&self) -> usize {
        (self.cols + 2 * MARGIN) as usize
    }

    pub(super) fn offset(&self, (row, col): Place) -> usize {
        (row + MARGIN) as usize * self.stride() + (col + MARGIN) as usize
    }

    pub(super) fn place(&self, offset: usize) -> Place {
        ((offset / self.stride()) as i8 - MARGIN, (offset % self.stride()) as i8 - MARGIN)
    }
}

impl Index<Place> for Board {
    type Output = Cell;

    fn index(&self, place: Place) -> &Cell {
        &self.cells[self.offset(place)]
    }
}

impl IndexMut<Place> for Board {
    fn index_mut(&mut self, place: Place) -> &mut Cell {
        let offset = self.offset(place);
        &mut self.cells[offset]
    }
}
