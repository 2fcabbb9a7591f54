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

use std::str::FromStr;

use serde::Serialize;
use shared::words::Entry;

pub use report::Report;
use table::Table;

pub const MAX_BYTES: usize = 20_000_000;
const MAX_ROWS: usize = 200_000;
const MAX_CELLS: usize = 4_000_000;
const MAX_UNPACKED_BYTES: u64 = 200_000_000;

/// What the caller knows about a file. Everything left out is worked out.
#[derive(Clone, Default, clap::Args)]
#[group(id = "reading")]
pub struct Options {
    /// The file's encoding, such as utf-8 or gbk
    #[arg(long)]
    pub charset: Option<String>,
    /// What stands between columns: a character, or tab, comma, semicolon, space or none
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

impl FromStr for Column {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.trim().to_lowercase().as_str() {
            "all" => Self::All,
            "none" => Self::None,
            other => other.parse().map_or_else(|_| Self::Heading(other.into()), Self::Number),
        })
    }
}

/// A file, read. Every line that is not blank is in `entries` or in `skipped`.
pub struct Parsed {
    pub encoding: &'static str,
    /// Each distinct word, with its line.
    pub entries: Vec<(usize, Entry)>,
    pub skipped: Vec<Skipped>,
    /// Guesses that the caller should check.
    pub warnings: Vec<String>,
}

/// A line that gave no entry.
#[derive(Debug, Serialize)]
pub struct Skipped {
    pub line: usize,
    pub text: String,
    pub reason: String,
}

/// Why nothing could be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("the file is too large: the limit is {0}")]
    TooLarge(&'static str),
    #[error("the file is {0}; save the words as xlsx, CSV or plain text")]
    NotAList(&'static str),
    #[error("the file cannot be read: {0}")]
    Damaged(String),
    #[error("the file has no usable word: {0}")]
    NothingUsable(String),
    #[error("{0}")]
    BadOption(String),
}

/// Reads a file's bytes.
pub fn parse(bytes: &[u8], options: &Options) -> Result<Parsed, ImportError> {
    if bytes.len() > MAX_BYTES {
        return Err(ImportError::TooLarge("20 MB"));
    }
    let mut warnings = Vec::new();
    let (encoding, tables) = match bytes {
        [b'P', b'K', 3, 4, ..] => ("xlsx", xlsx::read(bytes)?),
        [b'%', b'P', b'D', b'F', ..] => return Err(ImportError::NotAList("a PDF")),
        [b'{', b'\\', b'r', b't', b'f', ..] => return Err(ImportError::NotAList("rich text")),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(ImportError::NotAList("an old or password-protected Office document"));
        }
        _ => {
            let (encoding, text) = text::decode(bytes, options.charset.as_deref())?;
            if text.contains(char::REPLACEMENT_CHARACTER) {
                warnings
                    .push(format!("Some of the file is not valid {encoding}. State its charset."));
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
        warnings.push(format!("{sheets} sheets were read. Line numbers start again in each."));
    }
    let mut reader = rows::Reader::new(encoding, warnings);
    tables.into_iter().try_for_each(|table| reader.read(table, options))?;
    reader.finish()
}
