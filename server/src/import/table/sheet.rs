//! The parts of a file.

use super::rows::Table;
use super::text::Text;

/// A sheet of a workbook, or the whole of any other file.
pub struct Sheet {
    /// Its place among the visible sheets, counted from 1.
    pub number: usize,
    /// Only a workbook's sheets have names.
    pub name: Option<String>,
    /// Only a document has several: its tables, and the paragraphs between them.
    pub parts: Vec<Part>,
}

pub enum Part {
    Table(Table),
    Text(Text),
}
