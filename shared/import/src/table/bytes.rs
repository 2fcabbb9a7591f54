//! Telling what kind of file some bytes are, and decoding those that are text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use shared::api::MAX_IMPORT_BYTES;
use shared::message::{Code, Message};

use super::sheet::{File, too_large};
use super::{archive, docx, xlsx};

/// With `is_plain`, what looks like JSON is text all the same.
pub fn read(bytes: &[u8], charset: Option<&str>, is_plain: bool) -> Result<File, Message> {
    match bytes {
        _ if bytes.len() > MAX_IMPORT_BYTES => Err(too_large()),
        [b'P', b'K', 3, 4, ..] => Ok(match archive::check(bytes)? {
            archive::Kind::Workbook => {
                File { encoding: "xlsx", sheets: xlsx::read(bytes)?, warnings: Vec::new() }
            }
            archive::Kind::Document => File::of_parts("docx", docx::read(bytes)?),
        }),
        [b'%', b'P', b'D', b'F', ..] => Err(Code::FileIsPdf.into()),
        [b'{', b'\\', b'r', b't', b'f', ..] => Err(Code::FileIsDocument.into()),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Code::FileIsOldOffice.into()),
        _ => {
            let (encoding, text) = decode(bytes, charset)?;
            File::of_text(encoding, &text, is_plain)
        }
    }
}

/// The encoding's name, and the text.
fn decode(bytes: &[u8], charset: Option<&str>) -> Result<(&'static str, String), Message> {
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
    Ok((encoding.name(), text.into_owned()))
}
