use alloc::string::String;
use alloc::vec::Vec;
use serde::Serialize;

use super::{Blocks, Cell, Ending, HEIGHT, Kind, Mode};

/// A game of Blocks as plain data. Shapes appear as their letters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Snapshot {
    mode: Mode,
    level: u32,
    lines: u32,
    pieces: u32,
    elapsed: u32,
    piece: Option<Shown>,
    hold: Option<char>,
    next: String,
    /// The visible rows from the top, with `.` for an empty cell.
    board: Vec<String>,
    ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Shown {
    kind: char,
    cells: [Cell; 4],
}

impl Snapshot {
    pub(super) fn of(game: &Blocks) -> Self {
        let letter = |block: &Option<Kind>| block.map_or('.', Kind::letter);
        Self {
            mode: game.mode(),
            level: game.level(),
            lines: game.lines(),
            pieces: game.pieces(),
            elapsed: game.elapsed(),
            piece: game.piece().map(|it| Shown { kind: it.kind.letter(), cells: it.cells() }),
            hold: game.held().map(Kind::letter),
            next: game.previews().iter().map(|kind| kind.letter()).collect(),
            board: (0..HEIGHT)
                .map(|row| game.field().row(row).iter().map(letter).collect())
                .collect(),
            ending: game.ending(),
        }
    }
}
