//! Turns each row of a table into entries, or into the reason why it has none.

use shared::api::ImportedColumn;
use shared::message::{Code, Message};
use shared::words::Entry;
use shared::words::spelling::is_han;

use super::candidate::Candidate;
use super::columns::{self, Block, Choices, Layout};
use super::gloss::is_part_of_speech;
use super::grammar::{self, Parts};
use super::header::{self, ColumnRole};
use super::headings::{reject_headings, reject_leading_numbers};
use super::report;
use crate::export;
use crate::table::{MAX_ROWS, Row, Table, check_rows};

/// The candidates of a table in the order of their lines, and how its columns were read.
/// A table that `is_typed` has no header and no titles.
pub fn read<'a>(
    table: &'a Table,
    chosen: &Choices,
    is_typed: bool,
    warnings: &mut Vec<Message>,
) -> Result<(Vec<Candidate<'a>>, Vec<ImportedColumn>), Message> {
    let header = if table.names.is_none() && !is_typed { header::find(&table.rows) } else { None };
    let (above, rows) = table.rows.split_at(header.map_or(0, |index| index + 1));
    let headings = table.names.as_deref().or(above.last().map(|row| &row.cells[..]));
    let titles = table.titles.iter().chain(above).map(Candidate::heading);
    if rows.is_empty() {
        return Ok((titles.collect(), Vec::new()));
    }

    let reader = RowReader {
        layout: columns::layout(table, rows, headings, chosen, warnings)?,
        width: headings.map_or_else(|| table.usual_width(), <[_]>::len),
        separator: table.separator.as_deref().filter(|&it| it != "\t"),
        is_export: headings.is_some_and(|all| {
            all.len() > 3
                && all.iter().map(|it| &**it).eq(export::HEADER.into_iter().take(all.len()))
        }),
    };
    let mut candidates = Vec::new();
    for row in rows {
        match Some(&row.cells[..]) == headings {
            true => candidates.push(Candidate::heading(row)),
            false => reader.read(row, &mut candidates),
        }
        check_rows(candidates.len())?;
    }
    reject_leading_numbers(&mut candidates);
    join_meanings(&mut candidates);
    // Under a header of several columns, such as an export's, a bare word is always a word.
    if headings.is_none_or(|all| all.len() < 2) && !is_typed {
        reject_headings(&mut candidates);
    }
    candidates.splice(0..0, titles);
    if !candidates.is_sorted_by_key(|it| it.row.line) {
        candidates.sort_by_key(|it| it.row.line);
    }
    Ok((candidates, report::columns(rows, headings.unwrap_or_default(), &reader.layout)))
}

struct RowReader<'a> {
    layout: Layout,
    /// How many cells a row should have.
    width: usize,
    /// What split the cells, if it is something that a meaning could contain.
    separator: Option<&'a str>,
    /// An export's words are taken as they stand, whatever the grammar would make of them.
    is_export: bool,
}

impl RowReader<'_> {
    fn read<'a>(&self, row: &'a Row, candidates: &mut Vec<Candidate<'a>>) {
        let Layout::Blocks(blocks) = &self.layout else {
            let candidate = |source| {
                let entry = grammar::split(source).and_then(|parts| entry(parts, &[]));
                Candidate { row, source, shares_row: true, entry }
            };
            return candidates.extend(row.filled().take(MAX_ROWS + 2).map(candidate));
        };
        // Of tables side by side, one may be shorter.
        let has_word = |block: &Block| !row.cell(block.word).is_empty();
        for (index, block) in blocks.iter().enumerate() {
            if has_word(block) || (index == 0 && !blocks.iter().any(has_word)) {
                let others =
                    block.others.iter().map(|&(column, role)| (role, self.cell(row, column)));
                let (source, others) = (row.cell(block.word), Vec::from_iter(others));
                let entry = self.word(source, !others.is_empty()).and_then(|it| entry(it, &others));
                candidates.push(Candidate { row, source, shares_row: false, entry });
            }
        }
    }

    fn word(&self, cell: &str, has_columns: bool) -> Result<Parts, Message> {
        let whole = || cell.parse().map(Parts::bare);
        if self.is_export
            && let Ok(parts) = whole()
        {
            return Ok(parts);
        }
        // With columns for the rest, any comma in the cell is the word's own.
        grammar::split(cell)
            .or_else(|reason| if has_columns { whole().or(Err(reason)) } else { Err(reason) })
    }

    fn cell(&self, row: &Row, column: usize) -> String {
        match self.separator {
            // Separators that nobody quoted have split the last cell.
            Some(separator) if column + 1 == self.width && row.cells.len() > self.width => {
                row.cells[column..].join(separator).trim_end_matches(separator).into()
            }
            _ => row.cell(column).into(),
        }
    }
}

/// Joins each word to the Chinese on the line below it, or else above it, in a list that is mostly written that way.
fn join_meanings(candidates: &mut Vec<Candidate>) {
    let is_pair = |word: &Candidate, below: &Candidate| {
        let is_meaning = below.entry.is_err()
            && below.row.cells.len() == 1
            && grammar::starts_with_chinese(below.source);
        is_meaning && word.entry.as_ref().is_ok_and(|it| it.meaning_zh.is_none())
    };
    let below = candidates.windows(2).filter(|it| is_pair(&it[0], &it[1])).count();
    let above = candidates.windows(2).filter(|it| is_pair(&it[1], &it[0])).count();
    let pairs = below.max(above);
    if pairs < 2 || pairs * 3 <= candidates.len() {
        return;
    }
    if above > below {
        candidates.reverse();
    }
    candidates.dedup_by(|below, word| {
        let joins = is_pair(word, below);
        if let (true, Ok(entry)) = (joins, word.entry.clone()) {
            let [phonetic, _, en, example, example_zh] = entry.glosses().map(Clone::clone);
            word.entry = Entry::parse(
                entry.word.as_str(),
                [phonetic, Some(below.source.into()), en, example, example_zh],
            );
        }
        joins
    });
    if above > below {
        candidates.reverse();
    }
}

fn entry(parts: Parts, others: &[(ColumnRole, String)]) -> Result<Entry, Message> {
    let beside = [(ColumnRole::Phonetic, &*parts.phonetic), (ColumnRole::Meaning, &*parts.meaning)];
    let mut glosses = [const { String::new() }; 5];
    let [phonetic, chinese, english, example, example_zh] = &mut glosses;
    for (role, text) in others.iter().map(|(role, text)| (*role, text.as_str())).chain(beside) {
        let (field, separator) = match role {
            ColumnRole::Phonetic if phonetic.is_empty() => (&mut *phonetic, ""),
            ColumnRole::ShiftedChinese if chinese.is_empty() => (&mut *chinese, ""),
            ColumnRole::Chinese => (&mut *chinese, "；"),
            ColumnRole::Meaning if grammar::has_chinese(text) => (&mut *chinese, "；"),
            ColumnRole::Meaning if is_part_of_speech(text) => continue,
            ColumnRole::Meaning | ColumnRole::English => (&mut *english, "; "),
            ColumnRole::Example if example.is_empty() => (&mut *example, ""),
            ColumnRole::ExampleChinese if example_zh.is_empty() => (&mut *example_zh, ""),
            ColumnRole::Phonetic
            | ColumnRole::Example
            | ColumnRole::ExampleChinese
            | ColumnRole::ShiftedChinese
            | ColumnRole::Word
            | ColumnRole::Other => continue,
        };
        if !field.is_empty() && !text.is_empty() {
            field.push_str(separator);
        }
        field.push_str(text);
    }
    if glosses.iter().any(|text| text.contains('\u{fffd}')) {
        return Err(Code::BadBytes.into());
    }
    let [phonetic, chinese, english, example, example_zh] = &glosses;
    let (example, example_zh) = match example_zh.is_empty() {
        true => split_translation(example),
        false => (example.as_str(), example_zh.as_str()),
    };
    Entry::new(parts.word, phonetic, chinese, english)?.with_example(example, example_zh)
}

/// A sentence and the translation that follows it in the same cell, if one does.
fn split_translation(cell: &str) -> (&str, &str) {
    let (before, _) = cell.split_at(cell.find(is_han).unwrap_or(0));
    match before.rfind(['.', '?', '!']) {
        Some(end) => {
            let (sentence, rest) =
                cell.split_at(end + 1 + usize::from(cell[end + 1..].starts_with('"')));
            let rest = rest.trim();
            let bracketed =
                rest.strip_prefix(['(', '（']).and_then(|it| it.strip_suffix([')', '）']));
            (sentence, bracketed.unwrap_or(rest))
        }
        None => (cell, ""),
    }
}
