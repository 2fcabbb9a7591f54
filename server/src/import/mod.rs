//! Reads a word list in whatever form it was saved.
//!
//! Text, JSON and xlsx each become a [`Table`]. [`columns`] works out what each column holds, and
//! [`rows`] turns each row into an entry or a reason why not. Nothing here touches the database.

mod columns;
mod guess;
mod header;
mod headings;
mod json;
mod line;
mod pieces;
mod report;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod xlsx;

use std::fmt;

use shared::api::{ImportedColumn, MAX_IMPORT_BYTES, Skipped};
use shared::message::{Code, Message};
use shared::words::Entry;

use table::Table;

const MAX_ROWS: usize = 200_000;
const MAX_CELLS: usize = 4_000_000;
const MAX_UNPACKED_BYTES: u64 = 200_000_000;
/// A report's lists of entries and of skipped lines stop here. Its counts are always exact.
const MAX_LISTED: usize = 5000;

/// What the caller knows about a file. Everything left out is worked out.
#[derive(Clone, Default, clap::Args)]
#[group(id = "reading")]
pub struct Options {
    /// The file's encoding, such as utf-8 or gbk
    #[arg(long)]
    pub charset: Option<String>,
    /// What stands between columns: a character, or tab, comma, semicolon, space or none. With
    /// `any` there are no columns or titles, only entries with commas or the like between them
    #[arg(long)]
    pub separator: Option<String>,
    /// The column of words, as a number from 1 or a heading, or `all` if every cell is a word
    #[arg(long, value_name = "COLUMN")]
    pub word_column: Option<Column>,
    /// The column of phonetics, or `none`
    #[arg(long, value_name = "COLUMN")]
    pub phonetic_column: Option<Column>,
    /// The column of Chinese meanings, or `none`
    #[arg(long, value_name = "COLUMN")]
    pub meaning_zh_column: Option<Column>,
    /// The column of English meanings, or `none`
    #[arg(long, value_name = "COLUMN")]
    pub meaning_en_column: Option<Column>,
}

/// A caller's choice of column.
#[derive(Clone, PartialEq, Eq)]
pub enum Column {
    /// Counted from 1.
    Number(usize),
    Heading(String),
    All,
    None,
}

impl From<&str> for Column {
    fn from(text: &str) -> Self {
        match text.trim().to_lowercase().as_str() {
            "all" => Self::All,
            "none" => Self::None,
            other => other.parse().map_or_else(|_| Self::Heading(other.into()), Self::Number),
        }
    }
}

/// A file, read. Every line that is not blank gave an entry or was skipped.
#[derive(Default)]
pub struct Parsed {
    encoding: &'static str,
    /// Each distinct word.
    pub entries: Vec<Entry>,
    /// The line of each entry.
    lines: Vec<usize>,
    skipped: Vec<Skipped>,
    skipped_count: usize,
    columns: Vec<ImportedColumn>,
    /// Guesses that the caller should check.
    warnings: Vec<Message>,
}

/// Why nothing in a file can be used.
#[derive(Debug, thiserror::Error)]
pub struct Refusal {
    pub cause: Message,
    /// If it was read through, what was wrong with each line.
    pub skipped: Vec<Skipped>,
}

impl From<Message> for Refusal {
    fn from(cause: Message) -> Self {
        Self { cause, skipped: Vec::new() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.cause)?;
        let telling = self.skipped.iter().min_by_key(|it| it.code == Code::Heading.name());
        telling.map_or(Ok(()), |it| {
            write!(formatter, " Line {} is “{}”. {}", it.line, it.text, it.reason)
        })
    }
}

/// The refusal of a file past [`MAX_IMPORT_BYTES`].
pub fn too_large() -> Message {
    Code::FileTooLarge.with(MAX_IMPORT_BYTES / 1_000_000)
}

/// Reads a file's bytes.
pub fn parse(bytes: &[u8], options: &Options) -> Result<Parsed, Refusal> {
    match read(bytes, options)? {
        parsed if !parsed.entries.is_empty() => Ok(parsed),
        Parsed { skipped, .. } if skipped.is_empty() => Err(Message::from(Code::FileEmpty).into()),
        Parsed { skipped, .. } => Err(Refusal { cause: Code::NothingUsable.into(), skipped }),
    }
}

fn read(bytes: &[u8], options: &Options) -> Result<Parsed, Message> {
    if bytes.len() > MAX_IMPORT_BYTES {
        return Err(too_large());
    }
    let mut warnings = Vec::new();
    let (encoding, tables) = match bytes {
        [b'P', b'K', 3, 4, ..] => ("xlsx", xlsx::read(bytes)?),
        [b'%', b'P', b'D', b'F', ..] => return Err(Code::FileIsPdf.into()),
        [b'{', b'\\', b'r', b't', b'f', ..] => return Err(Code::FileIsDocument.into()),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(Code::FileIsOldOffice.into()),
        _ => {
            let (encoding, text) = text::decode(bytes, options.charset.as_deref())?;
            if text.contains(char::REPLACEMENT_CHARACTER) {
                warnings.push(Code::DoubtfulCharset.with(encoding));
            }
            let is_json = options.separator.is_none() && json::looks_like(&text);
            let table = if is_json {
                json::read(&text)?
            } else {
                text::read(&text, options, &mut warnings)?
            };
            (encoding, vec![table])
        }
    };

    let sheets = tables.iter().filter(|table| !table.rows.is_empty()).count();
    if sheets > 1 {
        warnings.push(Code::SeveralSheets.with(sheets));
    }
    let mut reader = rows::Reader::new(encoding, warnings);
    tables.into_iter().try_for_each(|table| reader.read(table, options))?;
    Ok(reader.finish())
}
