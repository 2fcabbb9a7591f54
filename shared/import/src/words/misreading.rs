//! Looks at the result as a whole, for signs that the file was misread.

use std::collections::BTreeMap;

use shared::message::{Code, Message};
use shared::words::Entry;

use super::parsed::ParsedList;
use crate::pattern;

const MAX_WARNINGS: usize = 20;

pattern! {
    /// A meaning that has other words and their meanings in it.
    MORE_ENTRIES = r"(?:\p{Han}\W*[a-zA-Z]{3,}[^.\w]*\p{Han}.*){2}"
}

/// What became of the rows that should have been entries.
#[derive(Default)]
pub struct RowCounts {
    rows: usize,
    /// How many were skipped for each fault.
    faults: BTreeMap<Fault, usize>,
    /// How often each entry's word came again, by the entry's index.
    repeats: BTreeMap<usize, usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    BadBytes,
    Symbol(char),
    Digit,
    TooLong,
    NoWord,
}

impl RowCounts {
    pub fn count(&mut self, result: &Result<(), Message>) {
        let fault = match result {
            Ok(()) => None,
            Err(Message { code, args }) => match (code, args.concat().chars().next()) {
                (Code::Heading | Code::LeftOut, _) => return,
                // Each of these says its own cause.
                (Code::Repeated | Code::MeaningOrList, _) => None,
                (Code::BadBytes, _) | (_, Some(char::REPLACEMENT_CHARACTER)) => {
                    Some(Fault::BadBytes)
                }
                (Code::WordTooLong | Code::GlossTooLong, _) => Some(Fault::TooLong),
                (_, Some(symbol)) if !symbol.is_alphanumeric() => Some(Fault::Symbol(symbol)),
                (Code::WordCharacter, Some('0'..='9')) => Some(Fault::Digit),
                _ => Some(Fault::NoWord),
            },
        };
        self.rows += 1;
        fault.into_iter().for_each(|fault| *self.faults.entry(fault).or_default() += 1);
    }

    pub fn count_repeat(&mut self, entry: usize) {
        *self.repeats.entry(entry).or_default() += 1;
    }

    /// Adds warnings about the file as a whole. The most serious goes first, and the others last.
    pub fn warn(&self, parsed: &mut ParsedList) {
        let ParsedList { entries, warnings, sheets, .. } = parsed;
        let most_serious = self.mostly_repeated(entries).or_else(|| self.mostly_skipped());
        warnings.splice(0..0, most_serious.or_else(|| collapsed(entries, self.rows)));
        if let several @ 2.. = sheets.iter().filter(|sheet| sheet.read).count() {
            warnings.push(Code::SeveralSheets.with(several));
        }
        // Excel saves CSV in a legacy encoding, which has no phonetic symbols.
        if entries.iter().flat_map(|it| &it.phonetic).any(|it| it.contains('?')) {
            warnings.push(Code::LostSymbols.into());
        }
        // Similar sheets and tables give the same warnings.
        warnings.dedup();
        warnings.truncate(MAX_WARNINGS);
    }

    fn is_most(&self, count: usize) -> bool {
        count > 1 && count * 2 > self.rows
    }

    fn mostly_repeated(&self, entries: &[Entry]) -> Option<Message> {
        let (&commonest, _) = self.repeats.iter().max_by_key(|&(_, count)| count)?;
        let count = self.repeats.values().sum();
        let word = entries[commonest].word.as_str();
        self.is_most(count).then(|| Code::MostlyRepeated.with(count).and(self.rows).and(word))
    }

    fn mostly_skipped(&self) -> Option<Message> {
        let (commonest, _) = self.faults.iter().max_by_key(|&(_, count)| count)?;
        let count = Some(self.faults.values().sum()).filter(|&it| self.is_most(it))?;
        let saying = |code: Code| code.with(count).and(self.rows);
        Some(match commonest {
            Fault::BadBytes => saying(Code::MostlyBadBytes),
            Fault::Symbol(symbol) => saying(Code::MostlyUnsplit).and(symbol),
            Fault::Digit => saying(Code::MostlyDigits),
            Fault::TooLong => saying(Code::MostlyTooLong),
            Fault::NoWord => saying(Code::MostlyWordless),
        })
    }
}

/// Whether many words seem to have run together into one entry.
fn collapsed(entries: &[Entry], rows: usize) -> Option<Message> {
    // A real phrase is short, or has a sentence's punctuation.
    let least_words = if entries.len() == 1 { 3 } else { 6 };
    let is_run = |entry: &&Entry| {
        let word = entry.word.as_str();
        entry.is_bare()
            && word.split(' ').count() >= least_words
            && !word.contains(['.', '?', '!', '…', '('])
    };
    match entries {
        [only]
            if rows == 1
                && only.meaning_zh.as_ref().is_some_and(|it| MORE_ENTRIES.is_match(it)) =>
        {
            Some(Code::OneEntry.with(only.word.as_str()))
        }
        _ => (entries.iter().filter(is_run).count() * 2 > entries.len())
            .then(|| Code::OnePhrase.into()),
    }
}
