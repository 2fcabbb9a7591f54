//! Plain text: its separator, and the directives that Anki and Excel put on top.

use shared::message::{Code, Message};

use super::rows::{Row, Table, check_rows};
use crate::export::unguarded;
use crate::pattern;

const MAX_WARNINGS: usize = 10;

pattern!(UNSEEN = r"(?is)<style\b.*?</style\s*>|<script\b.*?</script\s*>|<!--.*?-->");
pattern!(BREAKING_TAG = r"(?i)</?(?:br|div|p|li|td|hr)\b[^<>]*>");
pattern!(TAG = r"</?[a-zA-Z][^<>]*>|\[sound:[^\]]*\]");

/// Lines that are not yet split into cells.
#[derive(Default)]
pub struct Text {
    /// What stands under the directives. Every line ends with `\n`, except perhaps the last.
    pub body: String,
    /// The separator as the file names it.
    pub stated_separator: Option<String>,
    /// The numbers of the line above the body, and of the last line that was pushed.
    above: usize,
    #[cfg(feature = "server")]
    last: usize,
    is_html: bool,
    column_names: Option<String>,
    /// Has no rows yet, only what the directives said.
    table: Table,
}

impl Text {
    pub fn new(text: &str) -> Result<Self, Message> {
        let (whole, mut text) = (text.replace("\r\n", "\n").replace('\r', "\n"), Self::default());
        let mut body = whole.as_str();
        while let Some((first, rest)) = body.split_once('\n') {
            let anki = first.strip_prefix('#').and_then(|it| it.split_once(':'));
            match anki.or(first.strip_prefix("sep=").map(|it| ("separator", it))) {
                Some(("separator", name)) => text.stated_separator = Some(name.into()),
                Some(("html", value)) => text.is_html = value.trim() == "true",
                Some(("columns", list)) => text.column_names = Some(list.into()),
                Some((key, number)) if key.ends_with(" column") => {
                    let column = number.trim().parse::<usize>().map(|it| it.wrapping_sub(1));
                    text.table.ignored.extend(column);
                }
                Some(("notetype" | "deck" | "tags", _)) => {}
                _ => break,
            }
            text.above += 1;
            text.table.has_directives = true;
            text.table.titles.push(Row { line: text.above, cells: vec![first.into()] });
            check_rows(text.above)?;
            body = rest;
        }
        Ok(Self { body: body.into(), ..text })
    }

    /// Empty text that follows this many lines of a document.
    #[cfg(feature = "server")]
    pub(super) fn after(lines: usize) -> Self {
        Self { above: lines, last: lines, ..Self::default() }
    }

    #[cfg(feature = "server")]
    pub(super) fn push(&mut self, line: usize, text: &str, is_title: bool) {
        if is_title {
            return self.table.titles.push(Row { line, cells: vec![text.into()] });
        }
        let blank_lines = line - std::mem::replace(&mut self.last, line) - 1;
        self.body.extend(std::iter::repeat_n("\n", blank_lines).chain([text, "\n"]));
    }

    /// A table of one column, with a row for each piece that `cut` makes of a line.
    pub fn cut(mut self, cut: impl Fn(&str) -> Vec<String>) -> Result<Table, Message> {
        for (line, text) in (self.above + 1..).zip(self.body.lines()) {
            let pieces = if self.is_html { vec![without_html(text)] } else { cut(text) };
            pieces.iter().try_for_each(|piece| self.table.push(line, [piece]))?;
        }
        Ok(self.table)
    }

    /// Splits the lines at any string. With a single ASCII character, cells may have CSV's quotes.
    pub fn split(self, separator: &str, warnings: &mut Vec<Message>) -> Result<Table, Message> {
        let Self { body, above, is_html, column_names, mut table, .. } = self;
        table.names = column_names.map(|list| list.split(separator).map(Into::into).collect());
        table.separator = Some(separator.into());
        each_row(&body, separator, &mut |line, cells| {
            let line = above + line;
            let cells = cells.inspect(|cell| {
                let rest = cell.split_once('\n').map_or("", |(_, rest)| rest);
                if warnings.len() < MAX_WARNINGS && !is_html && rest.contains(separator) {
                    warnings.push(Code::LongQuote.with(line));
                }
            });
            match is_html {
                true => table.push(line, cells.map(without_html)),
                false => table.push(line, cells.map(unguarded)),
            }
        })?;
        Ok(table)
    }
}

fn without_html(cell: &str) -> String {
    let seen = UNSEEN.replace_all(cell, "");
    let spaced = BREAKING_TAG.replace_all(&seen, " ");
    html_escape::decode_html_entities(&TAG.replace_all(&spaced, "")).into_owned()
}

type Visit<'a> = dyn FnMut(usize, &mut dyn Iterator<Item = &str>) -> Result<(), Message> + 'a;

/// Calls `visit` with the line number and the cells of each row.
fn each_row(text: &str, separator: &str, visit: &mut Visit) -> Result<(), Message> {
    let delimiter = match *separator.as_bytes() {
        // A quote that is never closed would swallow the lines after it, so then quotes are just text.
        [byte] if byte != b'"' && quotes_close(text, byte) => byte,
        _ => {
            let mut lines = (1..).zip(text.lines());
            return lines.try_for_each(|(line, text)| visit(line, &mut text.split(separator)));
        }
    };
    let (mut line, mut result) = (1, Ok(()));
    each_record(text, delimiter, |source, record| {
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
