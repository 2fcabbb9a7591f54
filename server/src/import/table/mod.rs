//! From a file's bytes to rows of cells, whatever kind of file it is.
//!
//! JSON, xlsx and a document's tables say where their cells end. Text does not, so it comes back
//! as [`Text`], which is split once the caller has chosen a separator.

mod archive;
mod docx;
mod json;
mod rows;
mod sheet;
mod text;
mod xlsx;

use shared::api::MAX_IMPORT_BYTES;
use shared::message::{Code, Message};

#[cfg(test)]
pub use rows::MAX_CELLS;
pub use rows::{MAX_ROWS, Row, SAMPLE_ROWS, Table, check_rows};
pub use sheet::{Part, Sheet};
pub use text::Text;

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

/// With `is_text`, what looks like JSON is text all the same.
pub fn read(bytes: &[u8], charset: Option<&str>, is_text: bool) -> Result<File, Message> {
    let whole = |parts| vec![Sheet { number: 1, name: None, parts }];
    let mut warnings = Vec::new();
    let (encoding, sheets) = match bytes {
        _ if bytes.len() > MAX_IMPORT_BYTES => return Err(too_large()),
        [b'P', b'K', 3, 4, ..] => match archive::check(bytes)? {
            archive::Kind::Workbook => ("xlsx", xlsx::read(bytes)?),
            archive::Kind::Document => ("docx", whole(docx::read(bytes)?)),
        },
        [b'%', b'P', b'D', b'F', ..] => return Err(Code::FileIsPdf.into()),
        [b'{', b'\\', b'r', b't', b'f', ..] => return Err(Code::FileIsDocument.into()),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(Code::FileIsOldOffice.into()),
        _ => {
            let (encoding, text) = text::decode(bytes, charset)?;
            if text.contains(char::REPLACEMENT_CHARACTER) {
                warnings.push(Code::DoubtfulCharset.with(encoding));
            }
            let part = match !is_text && json::looks_like(json::unfenced(&text)) {
                true => Part::Table(json::read(json::unfenced(&text))?),
                false => Part::Text(Text::new(&text)?),
            };
            (encoding, whole(vec![part]))
        }
    };
    Ok(File { encoding, sheets, warnings })
}
