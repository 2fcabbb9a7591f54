//! What an import tells its caller.

use shared::api::{Field, ImportReport, ImportStatus, ImportedColumn, ImportedWord};
use shared::words::Entry;

use super::columns::Layout;
use super::grammar;
use super::header::ColumnRole;
use super::outcome::{EntryStatus, Imported};
use super::parsed::{MAX_LISTED, ParsedList};
use crate::table::{Row, SAMPLE_ROWS};

const DESCRIBED_COLUMNS: usize = 64;
const SAMPLE_CELLS: usize = 3;
const SAMPLE_CHARS: usize = 40;

impl ParsedList {
    /// Joins what was read with what the bank made of it.
    pub fn report(
        self,
        Imported { statuses, unfiled, notices, xp, new_level }: Imported,
    ) -> ImportReport {
        let count = |status| statuses.iter().filter(|&&it| it == status).count() as u32;
        let listed = self.entries.into_iter().zip(self.positions).zip(&statuses).take(MAX_LISTED);
        let entries = listed.map(|((entry, position), &status)| {
            let Entry { word, phonetic, meaning_zh, meaning_en, example, example_zh } = entry;
            ImportedWord {
                line: position.line as u32,
                row: position.to_string(),
                word: word.as_str().into(),
                phonetic,
                meaning_zh,
                meaning_en,
                example,
                example_zh,
                status: if status == EntryStatus::Added {
                    ImportStatus::Added
                } else {
                    ImportStatus::Existing
                },
                updated: status == EntryStatus::Updated,
                unsaved: status == EntryStatus::Unsaved,
            }
        });
        ImportReport {
            warnings: self.warnings.iter().chain(&notices).map(Into::into).collect(),
            encoding: self.encoding.into(),
            added: count(EntryStatus::Added),
            existing: statuses.len() as u32 - count(EntryStatus::Added),
            skipped_count: self.skipped_count as u32,
            unfiled,
            merged: self.merged as u32,
            unsaved: count(EntryStatus::Unsaved),
            xp,
            new_level,
            sheets: self.sheets,
            columns: self.columns,
            entries: entries.collect(),
            skipped: self.skipped,
        }
    }
}

/// Shows each column that has something in it, so that the caller can choose among them.
pub(super) fn columns(rows: &[Row], headings: &[Box<str>], layout: &Layout) -> Vec<ImportedColumn> {
    let start = |text: &str| text.chars().take(SAMPLE_CHARS).collect::<String>();
    let describe = |column: usize| {
        let cells = rows.iter().take(SAMPLE_ROWS).map(|row| row.cell(column));
        let sample: Vec<_> =
            cells.filter(|cell| !cell.is_empty()).take(SAMPLE_CELLS).map(start).collect();
        let field = match layout.role(column) {
            ColumnRole::Word => Some(Field::Word),
            ColumnRole::Phonetic => Some(Field::Phonetic),
            ColumnRole::Meaning if grammar::has_chinese(&sample.concat()) => Some(Field::MeaningZh),
            ColumnRole::Chinese => Some(Field::MeaningZh),
            ColumnRole::Meaning | ColumnRole::English => Some(Field::MeaningEn),
            ColumnRole::Example => Some(Field::Example),
            ColumnRole::ExampleChinese => Some(Field::ExampleZh),
            ColumnRole::ShiftedChinese | ColumnRole::Other => None,
        };
        let heading = headings.get(column).map(|it| start(it)).filter(|it| !it.is_empty());
        ImportedColumn { number: column as u32 + 1, heading, sample, field }
    };
    (0..DESCRIBED_COLUMNS).map(describe).filter(|column| !column.sample.is_empty()).collect()
}
