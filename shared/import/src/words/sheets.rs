//! Chooses the sheets of a workbook that hold words, and names a list for each.

use std::collections::HashSet;

use shared::message::{Code, Message};
use shared::text::key;
use shared::words::ListName;

use super::grammar;
use super::header::{self, ColumnRole};
use super::options::Options;
use super::outcome::ListEntries;
use super::parsed::ParsedList;
use crate::table::{Part, Row, SAMPLE_ROWS, Sheet};
use crate::{pattern, roster};

/// How far down a heading of names may be.
const HEADER_ROWS: usize = 4;
/// A sheet of more sentences than this is a list of them, unless its name says otherwise.
const NOTE_ROWS: usize = 3;

pattern!(ROSTER_TAB = r"(?i)名单|名册|姓名|^学生$|\b(?:roster|register|pupils|students|names)\b");
pattern!(CLASS_TAB = r"(?i)班|\bclass\b|^\d+[a-z]$");
pattern!(NOTES_TAB = r"(?i)说明|封面|备注|须知|\b(?:notes?|read ?me|instructions|cover)\b");
pattern!(
    PERSON_HEADING = r"(?i)^(?:(?:学生)?姓 ?名|姓|[中英]文名字?|(?:english|chinese|first|last|full) name|surname)$"
);
pattern! {
    /// Text whose first letter is lower case, unless it is an e-mail address.
    STARTS_SMALL = r"^\P{L}*\p{Ll}[^@]*$"
}
pattern!(FULL_NAME = r"^\p{Lu}[\p{L}'’-]+,?(?: \p{Lu}[\p{L}'’.-]*){1,2}$");
pattern!(CHINESE_WORD = r"\p{Han}{2}");

/// For each sheet, whether to read it.
pub fn choose(
    sheets: &[Sheet],
    options: &Options,
    warnings: &mut Vec<Message>,
) -> Result<Vec<bool>, Message> {
    if sheets.iter().any(|sheet| sheet.name.is_none()) {
        let needs_sheets = options.sheet_lists || !options.sheets.is_empty();
        return if needs_sheets { Err(Code::NoSheets.into()) } else { Ok(vec![true]) };
    }
    if !options.sheets.is_empty() {
        let numbers = options.sheets.iter().map(|choice| find(sheets, choice));
        let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
        return Ok(sheets.iter().map(|sheet| numbers.contains(&sheet.number)).collect());
    }
    let are_all_notes = sheets.iter().all(is_notes);
    let is_wanted = |sheet: &Sheet| {
        let warning = if is_names(sheet, sheets.len() > 1) {
            Code::SheetOfNames
        } else if !are_all_notes && is_notes(sheet) {
            Code::SheetOfNotes
        } else {
            return true;
        };
        warnings.push(warning.with(name(sheet)));
        false
    };
    Ok(sheets.iter().map(is_wanted).collect())
}

fn find(sheets: &[Sheet], choice: &str) -> Result<usize, Message> {
    let by_number = sheets.iter().find(|sheet| choice.trim().parse() == Ok(sheet.number));
    let found = by_number.or_else(|| sheets.iter().find(|sheet| key(name(sheet)) == key(choice)));
    found.map(|sheet| sheet.number).ok_or_else(|| {
        let all = sheets.iter().map(|sheet| format!("{} “{}”", sheet.number, name(sheet)));
        Code::UnknownSheet.with(choice).and(Vec::from_iter(all).join(", "))
    })
}

fn name(sheet: &Sheet) -> &str {
    sheet.name.as_deref().unwrap_or_default()
}

pub fn rows(sheet: &Sheet) -> &[Row] {
    if let [Part::Table(table)] = &sheet.parts[..] { &table.rows } else { &[] }
}

/// Whether a sheet lists people. Their names have capitals, which most words in a list lack.
fn is_names(sheet: &Sheet, has_others: bool) -> bool {
    let sample = &rows(sheet)[..rows(sheet).len().min(SAMPLE_ROWS)];
    let mostly = |test: &dyn Fn(&str) -> bool| {
        sample.iter().filter(|row| row.filled().any(test)).count() * 2 > sample.len()
    };
    let has_meanings = mostly(&|cell| cell.contains(|it: char| it.is_ascii_lowercase()))
        && mostly(&|cell| CHINESE_WORD.is_match(cell) || grammar::is_phonetic(cell));
    let is_class = CLASS_TAB.is_match(name(sheet)) || mostly(&|cell| FULL_NAME.is_match(cell));
    let by_header = sample.iter().take(HEADER_ROWS).find_map(heads_names);

    !mostly(&|cell| STARTS_SMALL.is_match(cell))
        && by_header.unwrap_or_else(|| {
            ROSTER_TAB.is_match(name(sheet)) || (is_class && has_others && !has_meanings)
        })
}

/// Whether a row heads people's names and not words, if it is a header at all.
fn heads_names(row: &Row) -> Option<bool> {
    let is_name = |cell: &str| roster::is_name_heading(cell) && !cell.ends_with([':', '：']);
    // A Chinese title may have 英语 in it, and still head a class.
    let is_title = row.filled().count() == 1 && grammar::has_chinese(&row.text());
    if row.filled().any(|cell| PERSON_HEADING.is_match(cell)) {
        Some(true)
    } else if row
        .filled()
        .any(|cell| !is_name(cell) && header::role(cell).is_some_and(|it| it != ColumnRole::Other))
    {
        (!is_title).then_some(false)
    } else {
        // Two such cells, as in `Student | 学生`, are a word and its meaning.
        (row.filled().filter(|cell| is_name(cell)).count() == 1).then_some(true)
    }
}

/// Whether a sheet is a few sentences, such as a cover or instructions.
fn is_notes(sheet: &Sheet) -> bool {
    let is_entry = |cell: &str| {
        grammar::split(cell).is_ok_and(|it| {
            !it.is_bare() || it.word_count() < 3 || cell.starts_with(char::is_lowercase)
        })
    };
    let is_sentence = |row: &Row| row.filled().count() == 1 && !row.filled().any(is_entry);
    let (rows, sentences) =
        (rows(sheet), rows(sheet).iter().take(SAMPLE_ROWS).filter(|row| is_sentence(row)).count());
    match NOTES_TAB.is_match(name(sheet)) {
        true => sentences * 2 >= rows.len(),
        false => sentences == rows.len() && sentences <= NOTE_ROWS,
    }
}

impl ParsedList {
    /// The entries, divided among their lists. With a list for each sheet,
    /// `list` is what their names start with.
    pub fn lists(&mut self, list: Option<&ListName>) -> Result<Vec<ListEntries<'_>>, Message> {
        if !self.has_sheet_lists {
            return Ok(vec![(list.cloned(), &self.entries)]);
        }
        let (mut lists, mut rest, mut keys) = (Vec::new(), &self.entries[..], HashSet::new());
        for sheet in self.sheets.iter_mut().filter(|sheet| sheet.words > 0) {
            let name = format!("{} {}", list.map_or("", ListName::as_str), sheet.name);
            let name = name.parse::<ListName>().ok().filter(|name| keys.insert(name.key()));
            let name = name.ok_or_else(|| Code::SheetNameUnusable.with(&sheet.name))?;
            sheet.list = Some(name.as_str().into());
            let (entries, after) = rest.split_at(sheet.words as usize);
            lists.push((Some(name), entries));
            rest = after;
        }
        Ok(lists)
    }
}
