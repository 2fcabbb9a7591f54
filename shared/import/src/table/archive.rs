//! The zip archives that xlsx and docx files are.

use std::io::{self, Cursor, Read};

use shared::message::{Code, Message};
use zip::ZipArchive;

const MAX_UNPACKED_BYTES: u64 = 200_000_000;

pub enum Kind {
    Workbook,
    Document,
}

/// Finds the archive's kind and checks its size. It unpacks every file, since the stated sizes may
/// be false.
pub fn check(bytes: &[u8]) -> Result<Kind, Message> {
    let archive = ZipArchive::new(Cursor::new(bytes));
    let mut archive = archive.map_err(|error| Code::DocumentDamaged.with(error))?;
    let has = |name| archive.index_for_name(name).is_some();
    let (kind, damaged) = if has("xl/workbook.xml") {
        (Kind::Workbook, Code::WorkbookDamaged)
    } else if has(super::docx::BODY) {
        (Kind::Document, Code::DocumentDamaged)
    } else {
        return Err(Code::FileIsDocument.into());
    };
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|error| damaged.with(error))?;
        check_size(file.size().saturating_add(unpacked))?;
        let mut capped = file.take(MAX_UNPACKED_BYTES + 1 - unpacked);
        unpacked += io::copy(&mut capped, &mut io::sink()).map_err(|error| damaged.with(error))?;
        check_size(unpacked)?;
    }
    Ok(kind)
}

pub fn check_size(bytes: u64) -> Result<(), Message> {
    if bytes > MAX_UNPACKED_BYTES {
        Err(Code::FileUnpacksTooLarge.with(MAX_UNPACKED_BYTES / 1_000_000))
    } else {
        Ok(())
    }
}
