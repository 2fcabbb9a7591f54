//! Rows of text, whatever kind of file they came from.

use shared::message::{Code, Message};
use shared::text::tidy;

use super::{MAX_CELLS, MAX_ROWS};

/// Enough rows to tell what a file is like.
pub const SAMPLE_ROWS: usize = 500;

/// A cell cut to this is still too long for any part of an entry, and is quick to refuse.
const MAX_CELL_BYTES: usize = 32_000;

pub struct Row {
    /// Counted from 1. In JSON it is the item's place in its list.
    pub line: usize,
    pub cells: Vec<Box<str>>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
    }

    pub fn text(&self) -> String {
        self.filled().collect::<Vec<_>>().join(" | ")
    }
}

#[derive(Default)]
pub struct Table {
    /// None of them is blank.
    pub rows: Vec<Row>,
    /// Lines that are about the list, and not in it.
    pub directives: Vec<Row>,
    /// Column names that come from the file's structure and not from a row.
    pub names: Option<Vec<Box<str>>>,
    /// Columns that the file says are its own bookkeeping.
    pub ignored: Vec<usize>,
    /// What split the cells, if they came from text.
    pub separator: Option<char>,
    pub cell_count: usize,
    /// Whether the caller says that it has entries only: no columns, header or titles.
    pub is_plain: bool,
}

impl Table {
    pub fn push(
        &mut self,
        line: usize,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), Message> {
        let mut row = Row { line, cells: Vec::new() };
        for cell in cells {
            self.cell_count += 1;
            check_cells(self.cell_count)?;
            let cell = cell.as_ref().trim();
            row.cells.push(tidy(&cell[..cell.floor_char_boundary(MAX_CELL_BYTES)]).into());
        }
        if row.filled().next().is_some() {
            self.rows.push(row);
        }
        check_rows(self.rows.len())
    }
}

pub fn check_cells(count: usize) -> Result<(), Message> {
    if count > MAX_CELLS { Err(Code::TooManyCells.with(MAX_CELLS)) } else { Ok(()) }
}

/// A full file may have a header on top of its rows.
pub fn check_rows(count: usize) -> Result<(), Message> {
    if count > MAX_ROWS + 1 { Err(Code::TooManyRows.with(MAX_ROWS)) } else { Ok(()) }
}
