//! The zip archives that xlsx and docx files are.

use std::io::{self, Cursor, Read};

use shared::message::{Code, Message};
use zip::ZipArchive;

const MAX_UNPACKED_BYTES: u64 = 200_000_000;
/// A workbook's sheets are read as they are unpacked, but its other parts are held in memory whole.
const MAX_HELD_BYTES: u64 = 60_000_000;
const MAX_HELD_TAGS: usize = 4_000_000;

pub enum Kind {
    Workbook,
    Document,
}

/// Counts what is written to it.
#[derive(Default)]
struct Held {
    bytes: u64,
    tags: usize,
}

impl io::Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes += bytes.len() as u64;
        self.tags += bytes.iter().filter(|&&it| it == b'<').count();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
    let (mut unpacked, mut held) = (0, Held::default());
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|error| damaged.with(error))?;
        check_size(file.size().saturating_add(unpacked))?;
        let is_held =
            matches!(kind, Kind::Workbook) && !file.name_raw().starts_with(b"xl/worksheets/");
        let mut capped = file.take(MAX_UNPACKED_BYTES + 1 - unpacked);
        let copied = if is_held {
            io::copy(&mut capped, &mut held)
        } else {
            io::copy(&mut capped, &mut io::sink())
        };
        unpacked += copied.map_err(|error| damaged.with(error))?;
        check_size(unpacked)?;
        if held.bytes > MAX_HELD_BYTES || held.tags > MAX_HELD_TAGS {
            return Err(Code::TooMuchText.into());
        }
    }
    Ok(kind)
}

fn check_size(bytes: u64) -> Result<(), Message> {
    if bytes > MAX_UNPACKED_BYTES {
        Err(Code::FileUnpacksTooLarge.with(MAX_UNPACKED_BYTES / 1_000_000))
    } else {
        Ok(())
    }
}
