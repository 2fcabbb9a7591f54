//! What an import tells its caller.

use shared::api::{Field, ImportReport, ImportStatus, ImportedColumn, ImportedWord};
use shared::words::Entry;

use super::columns::Layout;
use super::header::Role;
use super::table::{Row, SAMPLE_ROWS};
use super::{MAX_LISTED, Parsed, line};
use crate::store::Imported;

const DESCRIBED_COLUMNS: usize = 64;
const SAMPLE_CELLS: usize = 3;
const SAMPLE_CHARS: usize = 40;

impl Parsed {
    /// Joins what was read with what the bank made of it.
    pub fn report(self, Imported { were_new, unfiled }: Imported) -> ImportReport {
        let added = were_new.iter().filter(|&&is_new| is_new).count();
        let listed = self.entries.into_iter().zip(self.lines).zip(&were_new).take(MAX_LISTED);
        let entries = listed.map(|((entry, line), &is_new)| {
            let Entry { word, phonetic, meaning_zh, meaning_en } = entry;
            let status = if is_new { ImportStatus::Added } else { ImportStatus::Existing };
            let (line, word) = (line as u32, word.as_str().into());
            ImportedWord { line, word, phonetic, meaning_zh, meaning_en, status }
        });
        ImportReport {
            encoding: self.encoding.into(),
            added: added as u32,
            existing: (were_new.len() - added) as u32,
            skipped_count: self.skipped_count as u32,
            unfiled,
            warnings: self.warnings.iter().map(Into::into).collect(),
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
            Role::Word => Some(Field::Word),
            Role::Phonetic => Some(Field::Phonetic),
            Role::Meaning if line::has_chinese(&sample.concat()) => Some(Field::MeaningZh),
            Role::Chinese => Some(Field::MeaningZh),
            Role::Meaning | Role::English => Some(Field::MeaningEn),
            Role::Slipped | Role::Other => None,
        };
        let heading = headings.get(column).map(|it| start(it)).filter(|it| !it.is_empty());
        ImportedColumn { number: column as u32 + 1, heading, sample, field }
    };
    (0..DESCRIBED_COLUMNS).map(describe).filter(|column| !column.sample.is_empty()).collect()
}
