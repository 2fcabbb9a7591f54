//! The parts of a file.

use shared::api::MAX_IMPORT_BYTES;
use shared::message::{Code, Message};

use super::json;
use super::rows::Table;
use super::text::Text;

/// A sheet of a workbook, or the whole of any other file.
pub struct Sheet {
    /// Its place among the visible sheets, counted from 1.
    pub number: usize,
    /// Only a workbook's sheets have names.
    pub name: Option<String>,
    /// Only a document has several: its tables, and the paragraphs between them.
    pub parts: Vec<Part>,
}

pub enum Part {
    Table(Table),
    Text(Text),
}

pub struct File {
    /// Such as `UTF-8`, `GBK`, `xlsx` or `docx`.
    pub encoding: &'static str,
    pub sheets: Vec<Sheet>,
    pub warnings: Vec<Message>,
}

/// The refusal of a file past [`MAX_IMPORT_BYTES`].
pub fn too_large() -> Message {
    Code::FileTooLarge.with(MAX_IMPORT_BYTES / 1_000_000)
}

impl File {
    /// A file that is not divided into sheets.
    pub fn of_parts(encoding: &'static str, parts: Vec<Part>) -> Self {
        Self {
            encoding,
            sheets: vec![Sheet { number: 1, name: None, parts }],
            warnings: Vec::new(),
        }
    }

    /// With `is_plain`, what looks like JSON is text all the same.
    pub fn of_text(encoding: &'static str, text: &str, is_plain: bool) -> Result<Self, Message> {
        let part = match !is_plain && json::looks_like(json::unfenced(text)) {
            true => Part::Table(json::read(json::unfenced(text))?),
            false => Part::Text(Text::new(text)?),
        };
        let is_garbled = text.contains(char::REPLACEMENT_CHARACTER);
        let warnings = Vec::from_iter(is_garbled.then(|| Code::DoubtfulCharset.with(encoding)));
        Ok(Self { warnings, ..Self::of_parts(encoding, vec![part]) })
    }
}
