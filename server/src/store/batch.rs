//! Entries made ready for the database, so that a write transaction has only to write.

use shared::words::Entry;

use super::pools::{band, lot};
use super::query::json;

/// Entries in one statement.
const SIZE: usize = 2000;

/// Starts a statement in which `new` is a table of the batch that is bound to `$1`.
pub(super) const WITH_NEW: &str = "WITH new AS NOT MATERIALIZED (
    SELECT key AS place, value ->> 0 AS key, value ->> 1 AS word, value ->> 2 AS phonetic,
        value ->> 3 AS meaning_zh, value ->> 4 AS meaning_en, value ->> 5 AS example, value ->> 6 AS example_zh,
        CAST(value ->> 7 AS BIGINT) AS band, CAST(value ->> 8 AS BIGINT) AS lot
    FROM jsonb_each($1) AS entry) ";

/// Entries with distinct words.
pub(super) struct Batch<'a> {
    pub entries: &'a [Entry],
    pub json: String,
}

impl<'a> Batch<'a> {
    pub fn of(entries: &'a [Entry]) -> Self {
        let row = |entry: &'a Entry| {
            let (key, [phonetic, zh, en, example, example_zh]) =
                (entry.word.key(), entry.glosses());
            let lot = lot(&key);
            (key, &entry.word, phonetic, zh, en, example, example_zh, band(&entry.word), lot)
        };
        Self { entries, json: json(&Vec::from_iter(entries.iter().map(row))) }
    }

    pub fn split(entries: &'a [Entry]) -> Vec<Self> {
        entries.chunks(SIZE).map(Self::of).collect()
    }
}
