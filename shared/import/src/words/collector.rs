//! Gathers a file's entries, and accounts for every row that does not become one.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use shared::api::{ImportedSheet, Skipped};
use shared::message::{Code, Message};
use shared::words::Entry;

use super::candidate::Candidate;
use super::misreading::RowCounts;
use super::options::Options;
use super::parsed::{MAX_LISTED, ParsedList};
use super::position::Position;
use super::sheets;
use crate::table::{Sheet, check_rows};

const MAX_WARNINGS: usize = 10;

pub struct Collector {
    pub parsed: ParsedList,
    /// The index of each word's entry, by its key.
    seen: HashMap<String, usize>,
    /// The rows to leave out, and whether each has been met.
    omitted: HashMap<Position, bool>,
    has_several_sheets: bool,
    /// The number of the sheet being read, if there are several.
    sheet: Option<u32>,
    counts: RowCounts,
}

impl Collector {
    pub fn new(parsed: ParsedList, options: &Options, sheets: &[Sheet]) -> Self {
        // A file's only sheet need not be named, but may be.
        let only = if let [only] = sheets { Some(only.number as u32) } else { None };
        let plain = |&position: &Position| Position {
            sheet: position.sheet.filter(|&it| Some(it) != only),
            ..position
        };
        Self {
            parsed,
            seen: HashMap::new(),
            omitted: options.omit.iter().map(|position| (plain(position), false)).collect(),
            has_several_sheets: only.is_none(),
            sheet: None,
            counts: RowCounts::default(),
        }
    }

    pub fn start_sheet(&mut self, sheet: &Sheet, read: bool) {
        let Some(name) = sheet.name.clone() else { return };
        let (number, rows) = (sheet.number as u32, sheets::rows(sheet).len() as u32);
        self.parsed.sheets.push(ImportedSheet { number, name, rows, read, words: 0, list: None });
        self.sheet = self.has_several_sheets.then_some(number);
        if !read {
            self.omitted.retain(|position, _| position.sheet != self.sheet);
        }
        if self.parsed.has_sheet_lists {
            self.seen.clear();
        }
    }

    pub fn take(&mut self, candidates: Vec<Candidate>) -> Result<(), Message> {
        let (mut candidates, mut piece) = (candidates.into_iter().peekable(), 0);
        while let Some(Candidate { row, source, shares_row, entry }) = candidates.next() {
            let is_last = candidates.peek().is_none_or(|next| next.row.line != row.line);
            piece += 1;
            let position = Position { sheet: self.sheet, line: row.line, piece: Some(piece) };
            let shown =
                Position { piece: position.piece.filter(|&it| it > 1 || !is_last), ..position };
            piece *= u32::from(!is_last);

            let entry = if self.is_omitted(position) { Err(Code::LeftOut.into()) } else { entry };
            let result = entry.and_then(|entry| self.add(entry, shown));
            self.counts.count(&result);
            if let Err(reason) = result {
                self.skip(row.line, &if shares_row { source.into() } else { row.text() }, &reason);
            }
        }
        check_rows(self.parsed.entries.len())
    }

    pub fn finish(self) -> Result<ParsedList, Message> {
        let Self { mut parsed, omitted, counts, .. } = self;
        let unmet =
            omitted.into_iter().filter(|&(_, is_met)| !is_met).map(|(position, _)| position);
        if let Some(position) = unmet.min_by_key(|position| position.line) {
            return Err(Code::UnknownRow.with(position));
        }
        counts.warn(&mut parsed);
        Ok(parsed)
    }

    fn is_omitted(&mut self, position: Position) -> bool {
        let mut is_omitted = false;
        for position in [position, Position { piece: None, ..position }] {
            if let Some(is_met) = self.omitted.get_mut(&position) {
                (*is_met, is_omitted) = (true, true);
            }
        }
        is_omitted
    }

    fn add(&mut self, entry: Entry, position: Position) -> Result<(), Message> {
        let ParsedList { entries, positions, sheets, merged, warnings, .. } = &mut self.parsed;
        match self.seen.entry(entry.word.key()) {
            Slot::Vacant(slot) => {
                slot.insert(entries.len());
                entries.push(entry);
                positions.push(position);
                sheets.last_mut().into_iter().for_each(|sheet| sheet.words += 1);
            }
            Slot::Occupied(slot) => {
                let first = *slot.get();
                self.counts.count_repeat(first);
                let joined = joined(&entries[first], &entry)?;
                if joined == entries[first] {
                    return Err(Code::Repeated.with(Position { piece: None, ..positions[first] }));
                }
                if entry.word != joined.word && warnings.len() < MAX_WARNINGS {
                    warnings.push(
                        Code::CapitalsJoined.with(joined.word.as_str()).and(entry.word.as_str()),
                    );
                }
                entries[first] = joined;
                *merged += 1;
            }
        }
        Ok(())
    }

    fn skip(&mut self, line: usize, text: &str, reason: &Message) {
        self.parsed.skipped_count += 1;
        if self.parsed.skipped.len() < MAX_LISTED {
            let sheet = self.sheet.and(self.parsed.sheets.last()).map(|it| it.name.clone());
            self.parsed.skipped.push(Skipped { sheet, ..Skipped::new(line, text, reason) });
        }
    }
}

/// The first entry of a word, with whatever a later one adds to it.
fn joined(first: &Entry, later: &Entry) -> Result<Entry, Message> {
    let with_sentence = if first.example.is_some() { first } else { later };
    let [.., example, example_zh] =
        with_sentence.glosses().map(|it| it.as_deref().unwrap_or_default());
    Entry::new(
        first.word.clone(),
        &both(&first.phonetic, &later.phonetic, "; "),
        &both(&first.meaning_zh, &later.meaning_zh, "；"),
        &both(&first.meaning_en, &later.meaning_en, "; "),
    )?
    .with_example(example, example_zh)
}

fn both(first: &Option<String>, later: &Option<String>, joint: &str) -> String {
    fn senses(text: &str) -> impl Iterator<Item = &str> {
        text.split([';', '；', ',', '，', '、']).map(str::trim)
    }
    match (first, later) {
        (Some(first), Some(later))
            if senses(later).any(|new| senses(first).all(|old| old != new)) =>
        {
            [first, joint, later].concat()
        }
        _ => first.as_ref().or(later.as_ref()).cloned().unwrap_or_default(),
    }
}
