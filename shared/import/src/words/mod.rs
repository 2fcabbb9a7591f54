//! Reads a word list in whatever form it was saved. After [`table`] has read the bytes:
//!
//! | Stage | Decides |
//! |---|---|
//! | [`sheets`] | Which sheets of a workbook to read |
//! | [`lines`], [`pieces`] | Where the cells of plain text end |
//! | [`grammar`], [`gloss`], [`brackets`] | Which part of a cell is the word, its phonetic and its meaning |
//! | [`header`], [`content`], [`columns`] | What each column holds |
//! | [`entries`], [`headings`] | What each row gives: an entry, or a reason why not |
//! | [`collector`] | What becomes of repeated words, and of rows that the caller leaves out |
//! | [`misreading`], [`report`] | What the caller is told |

mod brackets;
mod candidate;
mod collector;
mod columns;
mod content;
mod entries;
mod gloss;
mod grammar;
mod header;
mod headings;
mod lines;
mod misreading;
mod options;
mod outcome;
mod parsed;
mod pieces;
mod position;
mod report;
mod sheets;
#[cfg(test)]
pub(crate) mod tests;

use std::fmt;

use shared::api::Skipped;
use shared::message::{Code, Message};
use shared::words::Entry;

pub use columns::{Choices, Column};
pub use lines::Separator;
pub use options::Options;
pub use outcome::{EntryStatus, Imported, ListEntries};
pub use parsed::ParsedList;

use super::table::{self, Part, Sheet};
use candidate::Candidate;
use collector::Collector;

/// Beside a document's tables, this many bare lines or fewer are a caption, unless one is a sentence.
const CAPTION_LINES: usize = 3;

/// Why nothing in a file can be used.
#[derive(Debug, thiserror::Error)]
pub struct ImportError {
    pub cause: Message,
    /// If it was read through, what was wrong with each line, and the likely reason.
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<Message>,
}

impl From<Message> for ImportError {
    fn from(cause: Message) -> Self {
        Self { cause, skipped: Vec::new(), warnings: Vec::new() }
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.cause)?;
        self.warnings.iter().try_for_each(|warning| write!(formatter, " {warning}"))?;
        let telling = self.skipped.iter().min_by_key(|it| it.code == Code::Heading.name());
        telling.map_or(Ok(()), |it| {
            write!(formatter, " Line {} is “{}”. {}", it.line, it.text, it.reason)
        })
    }
}

/// Reads a file's bytes.
#[cfg(feature = "server")]
pub fn parse(bytes: &[u8], options: &Options) -> Result<ParsedList, ImportError> {
    let file = table::read(bytes, options.charset.as_deref(), options.separator.is_some())?;
    with_entries(read(file, options)?)
}

/// Reads text that was typed or pasted.
pub fn parse_text(text: &str) -> Result<ParsedList, ImportError> {
    with_entries(read(table::File::of_text("UTF-8", text, false)?, &Options::default())?)
}

fn with_entries(parsed: ParsedList) -> Result<ParsedList, ImportError> {
    if !parsed.entries.is_empty() {
        return Ok(parsed);
    }
    let is_empty = parsed.skipped.is_empty() && parsed.sheets.is_empty();
    let cause = if is_empty { Code::FileEmpty } else { Code::NothingUsable }.into();
    Err(ImportError { cause, skipped: parsed.skipped, warnings: parsed.warnings })
}

fn read(file: table::File, options: &Options) -> Result<ParsedList, Message> {
    let mut parsed = ParsedList {
        encoding: file.encoding,
        warnings: file.warnings,
        has_sheet_lists: options.sheet_lists,
        ..ParsedList::default()
    };
    let chosen = sheets::choose(&file.sheets, options, &mut parsed.warnings)?;
    let mut collector = Collector::new(parsed, options, &file.sheets);
    for (sheet, is_chosen) in file.sheets.into_iter().zip(chosen) {
        collector.start_sheet(&sheet, is_chosen);
        if is_chosen {
            read_sheet(sheet, options, &mut collector)?;
        }
    }
    collector.finish()
}

fn read_sheet(sheet: Sheet, options: &Options, collector: &mut Collector) -> Result<(), Message> {
    let has_tables = sheet.parts.iter().any(|part| matches!(part, Part::Table(_)));
    let unchosen = Options::default();
    for part in sheet.parts {
        // Where a document has tables, the caller's columns are theirs and not its paragraphs'.
        let is_beside_tables = has_tables && matches!(part, Part::Text(_));
        let Options { separator, columns, .. } = if is_beside_tables { &unchosen } else { options };
        let warnings = &mut collector.parsed.warnings;
        let table = match part {
            Part::Table(table) => table,
            Part::Text(text) => lines::table(text, separator.as_ref(), warnings)?,
        };
        let is_typed = *separator == Some(Separator::Any) && !has_tables;
        let (mut candidates, columns) = entries::read(&table, columns, is_typed, warnings)?;
        if !is_beside_tables && collector.parsed.columns.is_empty() {
            collector.parsed.columns = columns;
        }
        let is_bare = |it: &Candidate| it.entry.as_ref().map_or(true, Entry::is_bare);
        let is_caption = |it: &Candidate| {
            !it.source.starts_with(char::is_lowercase)
                && !it.source.ends_with(['.', '?', '!'])
                && is_bare(it)
        };
        if is_beside_tables
            && table.rows.len() <= CAPTION_LINES
            && candidates.iter().all(is_caption)
        {
            candidates = table.titles.iter().chain(&table.rows).map(Candidate::heading).collect();
        }
        collector.take(candidates)?;
    }
    Ok(())
}
