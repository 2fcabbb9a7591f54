//! Excel workbooks, cell by cell: a sheet as a whole would be a dense grid of any size.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};
use shared::message::{Code, Message};

use super::rows::{MAX_COLUMNS, Table, check_rows};
use super::sheet::{Part, Sheet};
use crate::export::unguarded;

const MAX_TEXT_BYTES: usize = 30_000_000;

fn damaged(error: impl Display) -> Message {
    Code::WorkbookDamaged.with(error)
}

/// Each visible sheet that has something in it.
pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Message> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut rows, mut cell_count) = (Vec::new(), 0, 0);
    // Cells share their strings, so a small file can stand for far more text than it unpacks to.
    let mut text_bytes = 0;
    let mut tabs = book.sheets_metadata().to_vec();
    tabs.retain(|sheet| sheet.visible == SheetVisible::Visible);
    for (number, sheet) in (1..).zip(tabs) {
        if sheet.typ != SheetType::WorkSheet {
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
            text_bytes += text.len();
            if text_bytes > MAX_TEXT_BYTES {
                return Err(Code::TooMuchText.into());
            }
            if at_line != line {
                table.push(std::mem::replace(&mut line, at_line), row.drain(..))?;
            }
            row.resize(row.len().max(column + 1), String::new());
            row[column] = unguarded(&text).into();
        }
        table.push(line, row)?;
        (rows, cell_count) = (rows + table.rows.len(), table.cell_count);
        check_rows(rows)?;
        if !table.rows.is_empty() {
            sheets.push(Sheet { number, name: Some(sheet.name), parts: vec![Part::Table(table)] });
        }
    }
    Ok(sheets)
}
