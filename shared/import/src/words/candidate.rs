//! What one row, or part of a row, may add to the list.

use shared::message::{Code, Message};
use shared::words::Entry;

use crate::table::Row;

/// A row, or a part of one, and what it would give.
pub struct Candidate<'a> {
    pub row: &'a Row,
    /// The cell that should have the word.
    pub source: &'a str,
    /// Whether the row has other entries too, so that only that cell is quoted if it is skipped.
    pub shares_row: bool,
    pub entry: Result<Entry, Message>,
}

impl<'a> Candidate<'a> {
    pub fn heading(row: &'a Row) -> Self {
        Self { row, source: "", shares_row: false, entry: Err(Code::Heading.into()) }
    }
}
