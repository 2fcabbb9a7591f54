//! Excel workbooks, cell by cell: a sheet as a whole would be a dense grid of any size.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};
use shared::message::{Code, Message};

use super::table::check_rows;
use super::{MAX_UNPACKED_BYTES, Table, line};
use crate::export::unguarded;

/// Columns past this many are notes in the margin.
const MAX_COLUMNS: usize = 256;

fn damaged(error: impl Display) -> Message {
    Code::WorkbookDamaged.with(error)
}

/// A table for each visible sheet.
pub fn read(bytes: &[u8]) -> Result<Vec<Table>, Message> {
    check_archive(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut tables, mut rows, mut cell_count) = (Vec::new(), 0, 0);
    // Cells share their strings, so a small file can stand for far more text than it unpacks to.
    let mut text_bytes = 0;
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let mut cells = book.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let (mut table, mut line, mut row) =
            (Table { cell_count, ..Table::default() }, 0, Vec::new());
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (at_line, column) =
                (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
            let text = match cell.get_value() {
                // Excel turns these two words into values as they are typed.
                DataRef::Bool(value) => Some(value.to_string()),
                other => other.as_string(),
            };
            let Some(text) = text.filter(|_| column < MAX_COLUMNS) else { continue };
            text_bytes += text.len() as u64;
            check_size(text_bytes)?;
            if at_line != line {
                table.push(std::mem::replace(&mut line, at_line), row.drain(..))?;
            }
            row.resize(row.len().max(column + 1), String::new());
            row[column] = unguarded(&text).into();
        }
        table.push(line, row)?;
        (rows, cell_count) = (rows + table.rows.len(), table.cell_count);
        check_rows(rows)?;
        tables.push(table);
    }
    tables.retain(|table| !table.rows.is_empty());
    if !tables.iter().all(is_notes) {
        for table in tables.iter_mut().filter(|table| is_notes(table)) {
            table.directives = std::mem::take(&mut table.rows);
        }
    }
    Ok(tables)
}

/// Whether a sheet is a few sentences, such as a cover or instructions.
fn is_notes(table: &Table) -> bool {
    let is_sentence = |cell: &str| {
        !line::split(cell).is_ok_and(|it| {
            !it.is_bare()
                || it.word.as_str().split(' ').count() < 3
                || cell.starts_with(char::is_lowercase)
        })
    };
    table.rows.iter().all(|row| row.filled().count() == 1 && row.filled().all(is_sentence))
}

/// Unpacks to nowhere, because the sizes that an archive states need not be true.
fn check_archive(bytes: &[u8]) -> Result<(), Message> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("xl/workbook.xml").is_none() {
        return Err(Code::FileIsDocument.into());
    }
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        check_size(file.size().saturating_add(unpacked))?;
        let mut capped = file.take(MAX_UNPACKED_BYTES + 1 - unpacked);
        unpacked += io::copy(&mut capped, &mut io::sink()).map_err(damaged)?;
        check_size(unpacked)?;
    }
    Ok(())
}

fn check_size(bytes: u64) -> Result<(), Message> {
    if bytes > MAX_UNPACKED_BYTES {
        Err(Code::FileUnpacksTooLarge.with(MAX_UNPACKED_BYTES / 1_000_000))
    } else {
        Ok(())
    }
}
