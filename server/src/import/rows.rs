//! Turns rows into entries, and accounts for each row that gives none.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use shared::words::Entry;

use super::columns::{self, Block, Layout};
use super::header::{self, Role};
use super::table::{Row, Table, check_rows};
use super::{ImportError, Options, Parsed, Skipped, line};

/// How much of a skipped line is quoted back.
const QUOTED_CHARS: usize = 120;
const HEADING: &str = "it is a title or a heading";

/// Titles that would otherwise pass for phrases.
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    let source = r"^(?:(?:Unit|Lesson|Week|Chapter|Module|Part) [A-Z]\w*|[A-Z].* (?i:words|word list|vocabulary|spellings?)|(?:Word|Vocabulary|Spelling) [Ll]ist.*)$";
    Regex::new(source).expect("the pattern is valid")
});

/// Gathers the entries of one file, which may have several tables.
pub struct Reader {
    parsed: Parsed,
    /// The line on which each word first stood.
    first_seen: HashMap<String, usize>,
}

/// A row, or a part of one, and what it would give.
struct Candidate<'a> {
    row: &'a Row,
    /// The cell to quote if it is skipped, where the row has other entries too.
    cell: Option<&'a str>,
    entry: Result<Entry, String>,
}

impl Reader {
    pub fn new(encoding: &'static str, warnings: Vec<String>) -> Self {
        let parsed = Parsed { encoding, entries: Vec::new(), skipped: Vec::new(), warnings };
        Self { parsed, first_seen: HashMap::new() }
    }

    pub fn read(&mut self, table: Table, options: &Options) -> Result<(), ImportError> {
        let header = if table.names.is_none() { header::find(&table.rows) } else { None };
        let (above, rows) = table.rows.split_at(header.map_or(0, |index| index + 1));
        let headings = table.names.as_deref().or(above.last().map(|row| &row.cells[..]));
        for row in table.directives.iter().chain(above) {
            self.skip(row.line, &row.text(), HEADING.into());
        }
        if rows.is_empty() {
            return Ok(());
        }

        let layout = columns::layout(&table, rows, headings, options, &mut self.parsed.warnings)?;
        let width = headings.map_or_else(|| usual_width(rows), <[_]>::len);
        let mut candidates = Vec::new();
        for row in rows {
            if Some(&row.cells[..]) == headings {
                candidates.push(Candidate { row, cell: None, entry: Err(HEADING.into()) });
            } else {
                candidates.extend(
                    candidates_of(row, &layout, width, table.separator).take(super::MAX_ROWS + 2),
                );
            }
            check_rows(candidates.len() + self.parsed.entries.len())?;
        }
        // Under a header of several columns, such as an export's, a bare word is always a word.
        if headings.is_none_or(|all| all.len() < 2) {
            strike_headings(&mut candidates);
        }
        candidates.into_iter().for_each(|candidate| self.take(candidate));
        Ok(())
    }

    pub fn finish(self) -> Result<Parsed, ImportError> {
        let Parsed { entries, skipped, .. } = &self.parsed;
        let telling = skipped.iter().find(|it| it.reason != HEADING).or(skipped.first());
        match telling {
            _ if !entries.is_empty() => Ok(self.parsed),
            None => Err(ImportError::NothingUsable("it is empty".into())),
            Some(Skipped { line, text, reason }) => {
                Err(ImportError::NothingUsable(format!("line {line} is “{text}”, and {reason}")))
            }
        }
    }

    fn take(&mut self, Candidate { row, cell, entry }: Candidate) {
        let reason = match entry {
            Err(reason) => reason,
            Ok(entry) => match self.first_seen.get(&entry.word.key()) {
                Some(first) => format!("it repeats line {first}"),
                None => {
                    self.first_seen.insert(entry.word.key(), row.line);
                    return self.parsed.entries.push((row.line, entry));
                }
            },
        };
        self.skip(row.line, &cell.map_or_else(|| row.text(), String::from), reason);
    }

    fn skip(&mut self, line: usize, text: &str, reason: String) {
        self.parsed.skipped.push(Skipped {
            line,
            text: text.chars().take(QUOTED_CHARS).collect(),
            reason,
        });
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
            cell: Some(cell),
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
                Candidate { row, cell: None, entry: entry(row.cell(block.word), &others) }
            }))
        }
    }
}

fn entry(word_cell: &str, others: &[(Role, String)]) -> Result<Entry, String> {
    // With columns for the rest, the cell is the word whole, even if it ends like `vitamin a.`
    let whole = word_cell.parse().ok().filter(|_| !others.is_empty());
    let parts = match whole {
        Some(word) => line::Parts { word, phonetic: "", meaning: "" },
        None => line::split(word_cell).map_err(|error| error.to_string())?,
    };
    let beside = [(Role::Phonetic, parts.phonetic), (Role::Meaning, parts.meaning)];
    let [mut phonetic, mut chinese, mut english] = [""; 3];
    for (role, text) in others.iter().map(|(role, text)| (*role, text.as_str())).chain(beside) {
        let place = match role {
            Role::Phonetic => &mut phonetic,
            Role::Chinese => &mut chinese,
            Role::Meaning if line::has_chinese(text) => &mut chinese,
            Role::Meaning if line::is_part_of_speech(text) => continue,
            _ => &mut english,
        };
        if place.is_empty() {
            *place = text;
        }
    }
    if [phonetic, chinese, english].iter().any(|text| text.contains('\u{fffd}')) {
        return Err("it has bytes that do not fit the file's encoding".into());
    }
    Entry::new(parts.word, phonetic, chinese, english).map_err(|error| error.to_string())
}

/// Refuses the titles and letter headings that look like words.
fn strike_headings(candidates: &mut [Candidate]) {
    let entries = || candidates.iter().filter_map(|it| it.entry.as_ref().ok());
    let has_meanings = entries().filter(|entry| !entry.is_bare()).count() * 2 >= entries().count();
    let first_full =
        candidates.iter().position(|it| it.entry.as_ref().is_ok_and(|it| !it.is_bare()));
    let bare = |index: usize| {
        Some(candidates[index].entry.as_ref().ok().filter(|it| it.is_bare())?.word.as_str())
    };
    let heads_its_letter = |index: usize| {
        let next = candidates.get(index + 1).and_then(|it| it.entry.as_ref().ok());
        let is_capital = |word: &&str| word.len() == 1 && word.starts_with(char::is_uppercase);
        bare(index).filter(is_capital).filter(|letter| {
            next.is_some_and(|it| it.word.key().starts_with(&letter.to_lowercase()))
        })
    };
    // `A` and `I` are words, unless the file has other letters as headings or gives words meanings.
    let has_letters = has_meanings
        || (0..candidates.len()).filter_map(heads_its_letter).any(|it| !["A", "I"].contains(&it));

    let is_heading = |&index: &usize| {
        let is_on_top = has_meanings && Some(index) < first_full;
        (has_letters && heads_its_letter(index).is_some())
            || bare(index).is_some_and(|text| {
                TITLE.is_match(text) || (is_on_top && text.starts_with(char::is_uppercase))
            })
    };
    for index in (0..candidates.len()).filter(is_heading).collect::<Vec<_>>() {
        candidates[index].entry = Err(HEADING.into());
    }
}
