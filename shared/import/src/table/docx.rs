//! Word documents: each table as a table, and the paragraphs between them as text.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{BufRead, BufReader, Cursor};
use std::mem::take;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use shared::message::{Code, Message};
use shared::words::spelling::is_han;

use super::rows::{MAX_COLUMNS, Table, check_rows};
use super::sheet::Part;
use super::text::Text;

pub const BODY: &str = "word/document.xml";
const MAX_STYLES: usize = 5000;

/// Elements whose text a reader does not see, or sees elsewhere: tab stops, tracked changes, the
/// spare copy of a text box, and pinyin above characters.
const UNSEEN: [&str; 7] = ["tabs", "del", "moveFrom", "pPrChange", "rPrChange", "Fallback", "rt"];

fn damaged(error: impl Display) -> Message {
    Code::DocumentDamaged.with(error)
}

pub fn read(bytes: &[u8]) -> Result<Vec<Part>, Message> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let styles = archive
        .by_name("word/styles.xml")
        .map(|it| style_names(BufReader::new(it)))
        .unwrap_or_default();
    let mut xml = Reader::from_reader(BufReader::new(archive.by_name(BODY).map_err(damaged)?));
    xml.config_mut().expand_empty_elements = true;
    let (mut body, mut buffer, mut unseen) =
        (Body { styles, ..Body::default() }, Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) if UNSEEN.contains(&tag.local_name().into_inner()) => {
                xml.read_to_end_into(tag.name(), &mut unseen).map_err(damaged)?;
            }
            Event::Start(tag) => body.open(&tag),
            Event::End(tag) => body.close(tag.local_name().into_inner())?,
            Event::Text(text) if body.is_in_text => body.write(&text),
            Event::GeneralRef(name) if body.is_in_text => {
                body.write(&unescape(&format!("&{};", &*name)).map_err(damaged)?);
            }
            Event::Eof => return Ok(body.parts),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.attributes().flatten().find(|it| it.key.local_name().into_inner() == name);
    found.map(|it| it.value.into_owned()).unwrap_or_default()
}

/// Each style's English name, by its id. In Chinese Word, the id of `heading 1` is `1`.
fn style_names(file: impl BufRead) -> HashMap<String, String> {
    let (mut xml, mut buffer) = (Reader::from_reader(file), Vec::new());
    let (mut names, mut id) = (HashMap::new(), String::new());
    while names.len() < MAX_STYLES {
        buffer.clear();
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => match tag.local_name().into_inner() {
                "style" => id = attribute(&tag, "styleId"),
                "name" => _ = names.insert(take(&mut id), attribute(&tag, "val")),
                _ => {}
            },
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    names
}

/// A document, as far as it has been read.
#[derive(Default)]
struct Body {
    styles: HashMap<String, String>,
    parts: Vec<Part>,
    /// How many lines are finished, and how many of them are not blank.
    lines: usize,
    filled: usize,
    /// The paragraph or the cell that is being read.
    text: String,
    row: Vec<String>,
    table: Table,
    /// A table inside another is only text in its cell.
    table_depth: usize,
    /// How many more columns the cell covers.
    extra_columns: usize,
    is_in_text: bool,
    is_hidden: bool,
    is_heading: bool,
}

impl Body {
    fn open(&mut self, tag: &BytesStart) {
        let value = || attribute(tag, "val");
        match tag.local_name().into_inner() {
            "tbl" => self.table_depth += 1,
            "gridSpan" => {
                self.extra_columns = value().parse().map_or(0, |it: u8| it.max(1) - 1).into()
            }
            "pStyle" => {
                let name = self.styles.get(&value()).unwrap_or(&value()).to_lowercase();
                self.is_heading =
                    ["heading", "title", "subtitle"].iter().any(|it| name.starts_with(it));
            }
            "r" => self.is_hidden = false,
            "vanish" => self.is_hidden = !["0", "false"].contains(&value().as_str()),
            "t" => self.is_in_text = true,
            "tab" => self.write("\t"),
            "br" | "cr" | "txbxContent" if !self.text.is_empty() => self.write("\n"),
            "noBreakHyphen" => self.write("-"),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if !self.is_hidden {
            self.text.push_str(text);
        }
    }

    fn close(&mut self, name: &str) -> Result<(), Message> {
        match (name, self.table_depth) {
            ("t", _) => self.is_in_text = false,
            ("p", 0) => self.end_paragraph(),
            ("p", _) => self.text.push('\n'),
            ("tc", 1) => {
                self.row.push(take(&mut self.text));
                let width = self.row.len() + take(&mut self.extra_columns);
                self.row.resize(width.min(MAX_COLUMNS), String::new());
            }
            ("tr", 1) => self.end_row()?,
            ("tbl", 1) => {
                let next = Table { cell_count: self.table.cell_count, ..Table::default() };
                let table = std::mem::replace(&mut self.table, next);
                self.parts.extend((!table.rows.is_empty()).then_some(Part::Table(table)));
                (self.table_depth, self.is_heading) = (0, false);
            }
            ("tbl", _) => self.table_depth -= 1,
            _ => {}
        }
        check_rows(self.filled)
    }

    fn end_paragraph(&mut self) {
        let (paragraph, is_heading) = (take(&mut self.text), take(&mut self.is_heading));
        for line in paragraph.trim_end().split('\n') {
            self.lines += 1;
            if line.trim().is_empty() {
                continue;
            }
            self.filled += 1;
            if !matches!(self.parts.last(), Some(Part::Text(_))) {
                self.parts.push(Part::Text(Text::after(self.lines - 1)));
            }
            if let Some(Part::Text(text)) = self.parts.last_mut() {
                text.push(self.lines, line, is_heading);
            }
        }
    }

    fn end_row(&mut self) -> Result<(), Message> {
        let row = take(&mut self.row);
        let is_filled = |line: &&str| !line.trim().is_empty();
        let filled = || row.iter().filter(|cell| is_filled(&cell.as_str()));
        let span = |height: &dyn Fn(&String) -> usize| {
            (filled().map(height).min().unwrap_or(0), filled().map(height).max().unwrap_or(0))
        };
        let (least, most) = span(&|cell| cell.lines().filter(is_filled).count());
        // Where every cell has several lines, they are lists that stand side by side.
        let is_lists = least > 2 || (least == 2 && most == 2);
        // Blank lines may be what keeps each meaning level with its word.
        let (least_raw, most_raw) = span(&|cell| cell.lines().count());
        let keeps_blanks = least < most && least_raw == most_raw;
        if is_lists && least < most && !keeps_blanks && row.iter().any(|cell| cell.contains(is_han))
        {
            return Err(Code::UnevenCells.with(self.lines + 1));
        }
        let most = if keeps_blanks { most_raw } else { most };
        let mut cells = Vec::from_iter(
            row.iter().map(|cell| cell.lines().filter(|line| keeps_blanks || is_filled(line))),
        );
        for _ in 0..if is_lists { most } else { 1 } {
            self.lines += 1;
            self.filled += most.min(1);
            match is_lists {
                true => self
                    .table
                    .push(self.lines, cells.iter_mut().map(|it| it.next().unwrap_or("")))?,
                false => self.table.push(self.lines, &row)?,
            }
        }
        Ok(())
    }
}
