//! Where in a file an entry stands.

use std::fmt;
use std::str::FromStr;

use shared::message::{Code, Message};

/// Written `sheet:line.piece`, each counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// Given only in a workbook that has several.
    pub sheet: Option<u32>,
    pub line: usize,
    /// Given only on a line that has several entries.
    pub piece: Option<u32>,
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheet.map_or(Ok(()), |sheet| write!(formatter, "{sheet}:"))?;
        write!(formatter, "{}", self.line)?;
        self.piece.map_or(Ok(()), |piece| write!(formatter, ".{piece}"))
    }
}

impl FromStr for Position {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let text = text.trim();
        let (sheet, rest) =
            text.split_once(':').map_or((None, text), |(it, rest)| (Some(it), rest));
        let (line, piece) =
            rest.split_once('.').map_or((rest, None), |(line, it)| (line, Some(it)));
        let refusal = |_| Code::UnknownRow.with(text);
        Ok(Self {
            sheet: sheet.map(str::parse).transpose().map_err(refusal)?,
            line: line.parse().map_err(refusal)?,
            piece: piece.map(str::parse).transpose().map_err(refusal)?,
        })
    }
}
