//! Plain text: its encoding, its separator, and the directives that Anki and Excel put on top.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use regex::Regex;
use shared::message::{Code, Message};

use super::line::pattern;
use super::pieces::{listed, pieces};
use super::table::{Row, SAMPLE_ROWS, Table};
use super::{Options, line};
use crate::export::unguarded;

const MAX_WARNINGS: usize = 10;
/// Enough of a line to tell what separates its parts.
const SAMPLE_BYTES: usize = 4000;
/// In order of preference, should two fit equally well.
const SEPARATORS: [char; 7] = ['\t', ';', ',', '|', '，', '、', '；'];

static BREAKING_TAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)</?(?:br|div|p|li|td|hr)\b[^<>]*>"));
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?[a-zA-Z][^<>]*>|\[sound:[^\]]*\]"));

/// The encoding's name, and the text with every line ending as `\n`.
pub fn decode(bytes: &[u8], charset: Option<&str>) -> Result<(&'static str, String), Message> {
    let encoding = match charset {
        Some(label) => {
            Encoding::for_label(label.as_bytes()).ok_or_else(|| Code::UnknownCharset.with(label))?
        }
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(Some(b"cn"), Utf8Detection::Allow)
        }
    };
    let (text, encoding, _) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(Code::FileIsNotText.into());
    }
    Ok((encoding.name(), text.replace("\r\n", "\n").replace('\r', "\n")))
}

pub fn read(text: &str, options: &Options, warnings: &mut Vec<Message>) -> Result<Table, Message> {
    let mut table = Table::default();
    if options.separator.as_deref().is_some_and(|it| it.eq_ignore_ascii_case("any")) {
        table.is_plain = true;
        for (line, text) in (1..).zip(text.lines()) {
            listed(text).into_iter().flat_map(pieces).try_for_each(|it| table.push(line, [it]))?;
        }
        return Ok(table);
    }
    let (mut body, mut stated, mut is_html, mut names) = (text, None, false, None);
    while let Some((first, rest)) = body.split_once('\n') {
        let anki = first.strip_prefix('#').and_then(|it| it.split_once(':'));
        match anki.or(first.strip_prefix("sep=").map(|it| ("separator", it))) {
            Some(("separator", name)) => stated = Some(name),
            Some(("html", value)) => is_html = value.trim() == "true",
            Some(("columns", list)) => names = Some(list),
            Some((key, number)) if key.ends_with(" column") => {
                table.ignored.extend(number.trim().parse::<usize>().map(|it| it.wrapping_sub(1)));
            }
            Some(("notetype" | "deck" | "tags", _)) => {}
            _ => break,
        }
        table.directives.push(Row { line: table.directives.len() + 1, cells: vec![first.into()] });
        super::table::check_rows(table.directives.len())?;
        body = rest;
    }

    table.separator = match options.separator.as_deref().or(stated) {
        Some(name) => separator_named(name)?,
        None => likeliest_separator(body),
    };
    table.names =
        names.zip(table.separator).map(|(list, at)| list.split(at).map(Into::into).collect());
    let (above, separator) = (table.directives.len(), table.separator);
    each_row(body, separator, &mut |line, cells| {
        let line = above + line;
        let mut cells = cells.inspect(|cell| {
            let rest = cell.split_once('\n').map_or("", |(_, rest)| rest);
            if warnings.len() < MAX_WARNINGS && separator.is_some_and(|it| rest.contains(it)) {
                warnings.push(Code::LongQuote.with(line));
            }
        });
        match separator {
            _ if is_html => table.push(line, cells.map(without_html)),
            Some(_) => table.push(line, cells.map(unguarded)),
            None => pieces(cells.next().unwrap_or_default())
                .iter()
                .try_for_each(|it| table.push(line, [it])),
        }
    })?;
    Ok(table)
}

fn without_html(cell: &str) -> String {
    html_escape::decode_html_entities(&TAG.replace_all(&BREAKING_TAG.replace_all(cell, " "), ""))
        .into_owned()
}

fn separator_named(name: &str) -> Result<Option<char>, Message> {
    let mut characters = name.chars();
    if let (Some(only), None) = (characters.next(), characters.next()) {
        return Ok(Some(only));
    }
    Ok(Some(match name.trim().to_lowercase().as_str() {
        "none" => return Ok(None),
        "tab" | "\\t" => '\t',
        "comma" => ',',
        "semicolon" => ';',
        "space" => ' ',
        "pipe" => '|',
        "colon" => ':',
        _ => return Err(Code::UnknownSeparator.with(name)),
    }))
}

/// The separator that best sets words apart, unless the lines read better whole: the commas in
/// `leave v. 离开,留下` separate nothing.
fn likeliest_separator(text: &str) -> Option<char> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE_ROWS);
    let sample = || lines().map(|line| &line[..line.floor_char_boundary(SAMPLE_BYTES)]);
    let fit = |separator: Option<char>| -> usize {
        let fit_of_line = |text: &str| match separator {
            None => 2 * usize::from(line::split(text.trim()).is_ok_and(|parts| !parts.is_bare())),
            Some(separator) => fit_of_cells(&text.split(separator).take(20).collect::<Vec<_>>()),
        };
        sample().map(fit_of_line).sum()
    };
    // Of equals the last wins, so reading lines whole comes last, and the rest are reversed.
    SEPARATORS.into_iter().rev().map(Some).chain([None]).max_by_key(|&separator| fit(separator))?
}

fn fit_of_cells(cells: &[&str]) -> usize {
    let content = cells.iter().map(|cell| cell.trim().trim_matches('"'));
    let content = content.filter(|cell| cell.contains(char::is_alphabetic));
    let bare: Vec<_> =
        content.map(|cell| line::split(cell).ok().map(|parts| parts.is_bare())).collect();
    match bare[..] {
        _ if cells.len() < 2 => 0,
        [Some(true), ..] => 3,
        [_, _, ..] if bare.iter().all(|&it| it == Some(false)) => 3,
        [None, ..] if bare.contains(&Some(true)) => {
            2 + usize::from(line::has_chinese(&cells.concat()))
        }
        _ => 0,
    }
}

type Visit<'a> = dyn FnMut(usize, &mut dyn Iterator<Item = &str>) -> Result<(), Message> + 'a;

/// Calls `visit` with the line number and the cells of each row.
fn each_row(text: &str, separator: Option<char>, visit: &mut Visit) -> Result<(), Message> {
    // A quote that is never closed would swallow the lines after it, so then quotes are just text.
    let quoting =
        separator.filter(|it| it.is_ascii() && *it != '"' && quotes_close(text, *it as u8));
    let Some(delimiter) = quoting else {
        let mut lines = (1..).zip(text.lines());
        return lines
            .try_for_each(|(line, text)| visit(line, &mut text.split(|it| Some(it) == separator)));
    };
    let (mut line, mut result) = (1, Ok(()));
    each_record(text, delimiter as u8, |source, record| {
        let blank_lines = source.len() - source.trim_start_matches('\n').len();
        result = visit(line + blank_lines, &mut record.iter());
        line += source.matches('\n').count();
        result.is_ok()
    });
    result
}

fn quotes_close(text: &str, delimiter: u8) -> bool {
    !text.contains('"')
        || each_record(text, delimiter, |source, _| {
            !source.trim_matches('\n').contains('\n') || source.matches('"').count() % 2 == 0
        })
}

/// Gives each CSV record, with its source, to `go_on` until that says no. Returns whether it never did.
fn each_record(
    text: &str,
    delimiter: u8,
    mut go_on: impl FnMut(&str, &csv::StringRecord) -> bool,
) -> bool {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let (mut record, mut start) = (csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        if !go_on(&text[start..end], &record) {
            return false;
        }
        start = end;
    }
    true
}
