//! Rows of cells, and the limits on their size.

use shared::message::{Code, Message};
use shared::text::tidy;

pub const MAX_ROWS: usize = 200_000;

pub const MAX_CELLS: usize = 2_000_000;

/// Enough rows to tell what a file is like.
pub const SAMPLE_ROWS: usize = 500;

/// A cell cut to this is still too long for any part of an entry, and is quick to refuse.
const MAX_CELL_BYTES: usize = 32_000;

/// Columns past this many in a sheet or a document's table are notes in the margin.
#[cfg(feature = "server")]
pub const MAX_COLUMNS: usize = 256;

#[derive(Default)]
pub struct Table {
    /// None of them is blank.
    pub rows: Vec<Row>,
    /// Lines that the file itself marks as being about the list, and not in it.
    pub titles: Vec<Row>,
    /// Whether Anki's or Excel's directives stood on top, which shows that it has columns.
    pub has_directives: bool,
    /// Column names that come from the file's structure and not from a row.
    pub names: Option<Vec<Box<str>>>,
    /// Columns that the file says are its own bookkeeping.
    pub ignored: Vec<usize>,
    /// What split the cells, if they came from text.
    pub separator: Option<String>,
    pub(super) cell_count: usize,
}

pub struct Row {
    /// Counted from 1. In JSON it is the item's place in its list. In a document, each paragraph
    /// and each row of a table is a line.
    pub line: usize,
    pub cells: Vec<Box<str>>,
}

impl Table {
    /// Tidies the cells, and drops a row that is blank.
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

    /// How many cells most rows have, of those that have several.
    pub fn usual_width(&self) -> usize {
        let widths = self.rows.iter().map(|row| row.cells.len());
        let mut widths: Vec<_> = widths.filter(|&width| width > 1).collect();
        widths.sort_unstable();
        widths.get(widths.len().saturating_sub(1) / 2).copied().unwrap_or(1)
    }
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

pub fn check_cells(count: usize) -> Result<(), Message> {
    if count > MAX_CELLS { Err(Code::TooManyCells.with(MAX_CELLS)) } else { Ok(()) }
}

/// A full file may have a header on top of its rows.
pub fn check_rows(count: usize) -> Result<(), Message> {
    if count > MAX_ROWS + 1 { Err(Code::TooManyRows.with(MAX_ROWS)) } else { Ok(()) }
}
