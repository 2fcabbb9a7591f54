//! Turns rows into entries, and accounts for each row that gives none.

use std::collections::HashMap;

use shared::api::Skipped;
use shared::message::{Code, Message};
use shared::words::Entry;

use super::columns::{self, Block, Layout};
use super::header::{self, Role};
use super::headings::{strike_headings, strike_numbers};
use super::table::{Row, Table, check_rows};
use super::{MAX_LISTED, Options, Parsed, line, report};

/// Gathers the entries of one file, which may have several tables.
pub struct Reader {
    parsed: Parsed,
    /// The line on which each word first stood.
    first_seen: HashMap<String, usize>,
}

/// A row, or a part of one, and what it would give.
pub struct Candidate<'a> {
    row: &'a Row,
    /// The cell that should have the word.
    pub source: &'a str,
    /// Whether the row has other entries too, so that only that cell is quoted if it is skipped.
    shares_row: bool,
    pub entry: Result<Entry, Message>,
}

impl Reader {
    pub fn new(encoding: &'static str, warnings: Vec<Message>) -> Self {
        let parsed = Parsed { encoding, warnings, ..Parsed::default() };
        Self { parsed, first_seen: HashMap::new() }
    }

    pub fn read(&mut self, table: Table, options: &Options) -> Result<(), Message> {
        let header =
            if table.names.is_none() && !table.is_plain { header::find(&table.rows) } else { None };
        let (above, rows) = table.rows.split_at(header.map_or(0, |index| index + 1));
        let headings = table.names.as_deref().or(above.last().map(|row| &row.cells[..]));
        for row in table.directives.iter().chain(above) {
            self.skip(row.line, &row.text(), Code::Heading.into());
        }
        if rows.is_empty() {
            return Ok(());
        }

        let layout = columns::layout(&table, rows, headings, options, &mut self.parsed.warnings)?;
        if self.parsed.columns.is_empty() {
            self.parsed.columns = report::columns(rows, headings.unwrap_or_default(), &layout);
        }
        let width = headings.map_or_else(|| usual_width(rows), <[_]>::len);
        let mut candidates = Vec::new();
        for row in rows {
            if Some(&row.cells[..]) == headings {
                candidates.push(Candidate {
                    row,
                    source: "",
                    shares_row: false,
                    entry: Err(Code::Heading.into()),
                });
            } else {
                candidates.extend(
                    candidates_of(row, &layout, width, table.separator).take(super::MAX_ROWS + 2),
                );
            }
            check_rows(candidates.len() + self.parsed.entries.len())?;
        }
        strike_numbers(&mut candidates);
        join_meanings(&mut candidates);
        // Under a header of several columns, such as an export's, a bare word is always a word.
        if headings.is_none_or(|all| all.len() < 2) && !table.is_plain {
            strike_headings(&mut candidates);
        }
        candidates.into_iter().for_each(|candidate| self.take(candidate));
        Ok(())
    }

    pub fn finish(mut self) -> Parsed {
        if let [only] = &self.parsed.entries[..]
            && only.is_bare()
            && only.word.as_str().split(' ').count() > 2
        {
            self.parsed.warnings.push(Code::OnePhrase.into());
        }
        // Excel saves CSV in a legacy encoding, which has no phonetic symbols.
        if self.parsed.entries.iter().flat_map(|it| &it.phonetic).any(|it| it.contains('?')) {
            self.parsed.warnings.push(Code::LostSymbols.into());
        }
        self.parsed
    }

    fn take(&mut self, Candidate { row, source, shares_row, entry }: Candidate) {
        let reason = match entry {
            Err(reason) => reason,
            Ok(entry) => match self.first_seen.get(&entry.word.key()) {
                Some(first) => Code::Repeated.with(first),
                None => {
                    self.first_seen.insert(entry.word.key(), row.line);
                    self.parsed.lines.push(row.line);
                    return self.parsed.entries.push(entry);
                }
            },
        };
        self.skip(row.line, &if shares_row { source.into() } else { row.text() }, reason);
    }

    fn skip(&mut self, line: usize, text: &str, reason: Message) {
        self.parsed.skipped_count += 1;
        if self.parsed.skipped.len() < MAX_LISTED {
            self.parsed.skipped.push(Skipped::new(line, text, &reason));
        }
    }
}

/// Joins each word to the Chinese on the line below it, or else above it, in a list that is mostly written that way.
fn join_meanings(candidates: &mut Vec<Candidate>) {
    let is_pair = |word: &Candidate, below: &Candidate| {
        let is_meaning = below.entry.is_err()
            && below.row.cells.len() == 1
            && line::starts_with_meaning(below.source);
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
            let phonetic = entry.phonetic.unwrap_or_default();
            word.entry = Entry::new(
                entry.word,
                &phonetic,
                below.source,
                &entry.meaning_en.unwrap_or_default(),
            );
        }
        joins
    });
    if above > below {
        candidates.reverse();
    }
}

fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<_> =
        rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1).collect();
    widths.sort_unstable();
    widths.get(widths.len().saturating_sub(1) / 2).copied().unwrap_or(1)
}

fn candidates_of<'a>(
    row: &'a Row,
    layout: &'a Layout,
    width: usize,
    separator: Option<char>,
) -> Box<dyn Iterator<Item = Candidate<'a>> + 'a> {
    match layout {
        Layout::EveryCell => Box::new(row.filled().map(move |cell| Candidate {
            row,
            source: cell,
            shares_row: true,
            entry: entry(cell, &[]),
        })),
        Layout::Blocks(blocks) => {
            // Of tables side by side, one may be shorter.
            let has_word = |block: &Block| !row.cell(block.word).is_empty();
            let used = blocks.iter().enumerate().filter(move |&(index, block)| {
                has_word(block) || (index == 0 && !blocks.iter().any(has_word))
            });
            Box::new(used.map(move |(_, block)| {
                let text = |column: usize| match separator {
                    // Separators that nobody quoted have split the last cell.
                    Some(separator)
                        if column + 1 == width && separator != '\t' && row.cells.len() > width =>
                    {
                        row.cells[column..]
                            .join(&separator.to_string())
                            .trim_end_matches(separator)
                            .into()
                    }
                    _ => row.cell(column).to_owned(),
                };
                let others: Vec<_> =
                    block.others.iter().map(|&(column, role)| (role, text(column))).collect();
                let source = row.cell(block.word);
                Candidate { row, source, shares_row: false, entry: entry(source, &others) }
            }))
        }
    }
}

fn entry(word_cell: &str, others: &[(Role, String)]) -> Result<Entry, Message> {
    // With columns for the rest, the cell is the word whole, even if it ends like `vitamin a.`
    let whole = word_cell.parse().ok().filter(|_| !others.is_empty());
    let parts = match whole {
        Some(word) => line::Parts { word, phonetic: "", meaning: "" },
        None => line::split(word_cell)?,
    };
    let beside = [(Role::Phonetic, parts.phonetic), (Role::Meaning, parts.meaning)];
    let mut glosses = [const { String::new() }; 3];
    let [phonetic, chinese, english] = &mut glosses;
    for (role, text) in others.iter().map(|(role, text)| (*role, text.as_str())).chain(beside) {
        let (place, joint) = match role {
            Role::Phonetic if phonetic.is_empty() => (&mut *phonetic, ""),
            Role::Slipped if chinese.is_empty() => (&mut *chinese, ""),
            Role::Chinese => (&mut *chinese, "；"),
            Role::Meaning if line::has_chinese(text) => (&mut *chinese, "；"),
            Role::Meaning if line::is_part_of_speech(text) => continue,
            Role::Meaning | Role::English => (&mut *english, "; "),
            Role::Phonetic | Role::Slipped | Role::Word | Role::Other => continue,
        };
        if !place.is_empty() && !text.is_empty() {
            place.push_str(joint);
        }
        place.push_str(text);
    }
    let [phonetic, chinese, english] = &glosses;
    if [phonetic, chinese, english].iter().any(|text| text.contains('\u{fffd}')) {
        return Err(Code::BadBytes.into());
    }
    Entry::new(parts.word, phonetic, chinese, english)
}
