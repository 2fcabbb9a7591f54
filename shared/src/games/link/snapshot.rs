use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;

use super::{Ending, Gravity, Item, Link, Mode, Pair};

/// A game of Link as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    mode: Mode,
    level: u32,
    gravity: Gravity,
    /// The rows from the top, with `.` for an empty cell, `#` for a stone and a letter for a kind.
    board: Vec<String>,
    pairs_left: u32,
    ticks_left: Option<u32>,
    moves: u32,
    moves_left: Option<u32>,
    hints_left: u32,
    shuffles_left: u32,
    hint: Option<Pair>,
    combo: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<Item>,
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    frozen: bool,
    stars: u32,
    ending: Option<Ending>,
}

impl Snapshot {
    pub(super) fn of(game: &Link) -> Self {
        Self {
            mode: game.mode(),
            level: game.level().level,
            gravity: game.level().gravity,
            board: game.board().to_rows(),
            pairs_left: game.pairs_left(),
            ticks_left: game.ticks_left(),
            moves: game.moves(),
            moves_left: game.moves_left(),
            hints_left: game.hints_left(),
            shuffles_left: game.shuffles_left(),
            hint: game.hint(),
            combo: game.combo(),
            items: game.items().into(),
            frozen: game.is_frozen(),
            stars: game.stars(),
            ending: game.ending(),
        }
    }
}
