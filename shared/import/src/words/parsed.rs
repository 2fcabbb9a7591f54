//! The result of reading a word list.

use shared::api::{ImportedColumn, ImportedSheet, Skipped};
use shared::message::Message;
use shared::words::Entry;

use super::position::Position;

/// A report's lists of entries and of skipped lines stop here. Its counts are always exact.
pub const MAX_LISTED: usize = 5000;

/// A parsed word list. Each line of the sheets that were read was blank, gave an entry, was merged
/// into one, or was skipped.
#[derive(Default)]
pub struct ParsedList {
    pub(super) encoding: &'static str,
    /// Each distinct word. With a list for each sheet, the words are distinct within a sheet.
    pub entries: Vec<Entry>,
    /// Where each entry stood.
    pub(super) positions: Vec<Position>,
    pub(super) merged: usize,
    pub(super) skipped: Vec<Skipped>,
    pub(super) skipped_count: usize,
    pub(super) sheets: Vec<ImportedSheet>,
    pub(super) has_sheet_lists: bool,
    pub(super) columns: Vec<ImportedColumn>,
    /// Guesses that the caller should check, the most serious first.
    pub(super) warnings: Vec<Message>,
}
