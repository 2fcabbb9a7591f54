use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::deal::Plan;
use super::{Board, Cell, Gravity, Rulebook};
use crate::rng::Rng;

const MOST_SECONDS: u32 = 7200;
const MOST_STEPS: u32 = 9999;
const MOST_HELPS: u32 = 99;

/// One entry of a `levels.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Level {
    /// The level's number.
    pub level: u32,
    /// The board's height.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// How many kinds of tile there are.
    pub symbol_types: u32,
    /// The time allowed in seconds, or 0 for no clock.
    pub time_limit: u32,
    /// How many pairs may be tried, or 0 for any number.
    pub max_steps: u32,
    /// The seconds that each pair gives back.
    pub time_bonus: u32,
    /// How many hints there are.
    pub hints: u32,
    /// How many shuffles there are, besides the free ones.
    pub shuffles: u32,
    /// Which way tiles fall.
    pub gravity: Gravity,
    /// A line for each row: `.` is a gap, `#` a stone, and anything else a tile. With no lines,
    /// the board is full, with a stone in the middle if it has an odd number of cells.
    pub layout: Vec<String>,
}

/// What is wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The field of this name is not in this range.
    OutOfRange(&'static str, RangeInclusive<u32>),
    /// `maxSteps` is fewer than this number of pairs.
    TooFewSteps(u32),
    /// `layout` does not have `rows` lines of `cols` characters.
    LayoutSize,
    /// `layout` has this many tiles, which is odd or none.
    TileCount(u32),
    /// The stones of `layout` cut some tiles off in every deal that was tried.
    Stranded,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            level: 1,
            rows: 8,
            cols: 8,
            symbol_types: 6,
            time_limit: 0,
            max_steps: 0,
            time_bonus: 3,
            hints: 3,
            shuffles: 2,
            gravity: Gravity::None,
            layout: Vec::new(),
        }
    }
}

impl Level {
    /// The level of every race. It has no stones and nothing falls, so it plays the same in a mirror.
    pub fn of_a_race(rules: &Rulebook) -> Self {
        let [rows, cols, symbol_types] = rules.race_board;
        Self { rows, cols, symbol_types, hints: 2, shuffles: 1, ..Self::default() }
    }

    /// Finds any flaw. A level with none can be dealt, whatever the seed.
    pub fn check(&self, rules: &Rulebook) -> Result<(), Flaw> {
        let board = self.blank_board(rules)?;
        let has_stones = board.places().any(|place| board[place] == Cell::Stone);
        if has_stones { self.fallback_plan(rules, &board).map(drop) } else { Ok(()) }
    }

    /// The same board, with no limit on time or moves.
    pub fn relaxed(self) -> Self {
        Self { time_limit: 0, max_steps: 0, ..self }
    }

    /// A plan that does not depend on the run's seed, for when that seed gives none.
    pub(super) fn fallback_plan(&self, rules: &Rulebook, board: &Board) -> Result<Plan, Flaw> {
        // A small board is quick to try, and the likeliest to have few ways through.
        let (rounds, mut rng) = (1 + 1000 / (self.rows * self.cols), Rng::new(0));
        (0..rounds)
            .find_map(|_| Plan::find(rules, board, self.gravity, &mut rng))
            .ok_or(Flaw::Stranded)
    }

    /// The level's board with every tile of one kind, after gravity has settled it.
    pub fn blank_board(&self, rules: &Rulebook) -> Result<Board, Flaw> {
        let within = |name, value, range: RangeInclusive<u32>| {
            if range.contains(&value) { Ok(()) } else { Err(Flaw::OutOfRange(name, range)) }
        };
        within("level", self.level, 1..=MOST_STEPS)?;
        within("rows", self.rows, rules.sides.clone())?;
        within("cols", self.cols, rules.sides.clone())?;
        within("timeLimit", self.time_limit, 0..=MOST_SECONDS)?;
        within("maxSteps", self.max_steps, 0..=MOST_STEPS)?;
        within("timeBonus", self.time_bonus, 0..=MOST_HELPS)?;
        within("hints", self.hints, 0..=MOST_HELPS)?;
        within("shuffles", self.shuffles, 0..=MOST_HELPS)?;

        let mut board = self.shape()?;
        let tiles = board.tiles().count() as u32;
        if tiles == 0 || tiles % 2 == 1 {
            return Err(Flaw::TileCount(tiles));
        } else if (1..tiles / 2).contains(&self.max_steps) {
            return Err(Flaw::TooFewSteps(tiles / 2));
        }
        within("symbolTypes", self.symbol_types, 1..=rules.kinds.min(tiles / 2))?;
        board.settle(self.gravity);
        Ok(board)
    }

    fn shape(&self) -> Result<Board, Flaw> {
        let (rows, cols) = (self.rows, self.cols);
        if self.layout.is_empty() {
            let mark = |place| {
                if rows * cols % 2 == 1 && place == (rows / 2, cols / 2) { '#' } else { 'A' }
            };
            let row = |row| (0..cols).map(|col| mark((row, col))).collect::<String>();
            return Ok(Board::from_rows(&(0..rows).map(row).collect::<Vec<_>>()));
        }
        let is_wide_enough = |line: &String| line.chars().count() as u32 == cols;
        let fits = self.layout.len() as u32 == rows && self.layout.iter().all(is_wide_enough);
        fits.then(|| Board::from_rows(&self.layout)).ok_or(Flaw::LayoutSize)
    }
}

impl Flaw {
    /// The name of the field at fault.
    pub fn field(&self) -> &'static str {
        match self {
            Self::OutOfRange(name, _) => name,
            Self::TooFewSteps(_) => "maxSteps",
            Self::LayoutSize | Self::TileCount(_) | Self::Stranded => "layout",
        }
    }
}
