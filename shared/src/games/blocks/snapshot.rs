use alloc::string::String;
use alloc::vec::Vec;
use serde::Serialize;

use super::{Block, Blocks, Ending, HEIGHT, Kind, Mode, Place};

/// A game of Blocks as plain data. Shapes appear as their letters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Snapshot {
    mode: Mode,
    level: u32,
    lines: u32,
    pieces: u32,
    elapsed: u32,
    piece: Option<FallingPiece>,
    hold: Option<char>,
    next: String,
    /// The visible rows from the top, with `.` for an empty cell and `#` for garbage.
    board: Vec<String>,
    /// In versus, the rows of garbage that are waiting.
    #[serde(skip_serializing_if = "Option::is_none")]
    incoming: Option<u32>,
    ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct FallingPiece {
    kind: char,
    cells: [Place; 4],
}

impl Snapshot {
    pub(super) fn of(game: &Blocks) -> Self {
        let letter = |block: &Option<Block>| match block {
            None => '.',
            Some(Block::Garbage) => '#',
            Some(Block::Piece(kind)) => kind.letter(),
        };
        Self {
            mode: game.mode(),
            level: game.level(),
            lines: game.lines(),
            pieces: game.pieces(),
            elapsed: game.elapsed(),
            piece: game
                .piece()
                .map(|it| FallingPiece { kind: it.kind.letter(), cells: it.cells() }),
            hold: game.held().map(Kind::letter),
            next: game.previews().iter().map(|kind| kind.letter()).collect(),
            board: (0..HEIGHT)
                .map(|row| game.field().row(row).iter().map(letter).collect())
                .collect(),
            incoming: (game.mode() == Mode::Versus).then(|| game.incoming()),
            ending: game.ending(),
        }
    }
}
