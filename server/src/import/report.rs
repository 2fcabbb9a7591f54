//! What an import tells its caller.

use serde::Serialize;
use shared::words::Entry;

use super::{Parsed, Skipped};

/// The lists of entries and of skipped lines stop here. The counts are always exact.
const MAX_LISTED: usize = 5000;

#[derive(Serialize)]
pub struct Report<'a> {
    pub encoding: &'a str,
    pub added: usize,
    pub existing: usize,
    pub skipped_count: usize,
    pub warnings: &'a [String],
    pub entries: Vec<Imported<'a>>,
    pub skipped: &'a [Skipped],
}

#[derive(Serialize)]
pub struct Imported<'a> {
    pub line: usize,
    #[serde(flatten)]
    pub entry: &'a Entry,
    /// `added`, or `existing` if the bank had the word.
    pub status: &'static str,
}

impl<'a> Report<'a> {
    /// `were_new` says for each entry whether the bank lacked its word.
    pub fn new(parsed: &'a Parsed, were_new: &[bool]) -> Self {
        let added = were_new.iter().filter(|&&is_new| is_new).count();
        let listed = parsed.entries.iter().zip(were_new).take(MAX_LISTED);
        let status = |is_new| if is_new { "added" } else { "existing" };
        Self {
            encoding: parsed.encoding,
            added,
            existing: were_new.len() - added,
            skipped_count: parsed.skipped.len(),
            warnings: &parsed.warnings,
            entries: listed
                .map(|((line, entry), &is_new)| Imported {
                    line: *line,
                    entry,
                    status: status(is_new),
                })
                .collect(),
            skipped: &parsed.skipped[..parsed.skipped.len().min(MAX_LISTED)],
        }
    }
}
