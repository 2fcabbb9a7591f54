//! The look of a block, a ghost and an empty cell, as SVG paths in a box 24 units across.

use engine::canvas::{Atlas, Layer};
use shared::games::blocks::{Block, HEIGHT, Kind, Place};

use super::options;

/// The board also shows the first hidden row, so that a new piece is seen whole.
pub const ROWS: i8 = HEIGHT + 1;
const UNITS: f64 = 24.0;
const BACKGROUND: &str = "#1c1740";
const GRID: &str = "#2d2759";

const BODY: &str = "M4.5 .5h15a4 4 0 0 1 4 4v15a4 4 0 0 1-4 4h-15a4 4 0 0 1-4-4v-15a4 4 0 0 1 4-4z";
const LIP: &str = "M.5 16.5a4 4 0 0 0 4 4h15a4 4 0 0 0 4-4v3a4 4 0 0 1-4 4h-15a4 4 0 0 1-4-4z";
const FACE: &str = "M6 3h12a3 3 0 0 1 3 3v9a3 3 0 0 1-3 3h-12a3 3 0 0 1-3-3v-9a3 3 0 0 1 3-3z";
const GLINT: &str = "M6 4.5h4a1.2 1.2 0 0 1 0 2.4h-4a1.2 1.2 0 0 1 0-2.4z";
const OUTLINE: &str = "M5 2h14a3 3 0 0 1 3 3v14a3 3 0 0 1-3 3h-14a3 3 0 0 1-3-3v-14a3 3 0 0 1 3-3z";

/// For each [`Kind`]: its colour, and a mark that tells it apart without colour.
const STYLES: [(&str, &str); 7] = [
    ("#22d3ee", "M6.5 10.5h11"),
    ("#ffd321", "M7.5 10.5a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0z"),
    ("#b866fa", "M12 6l5 8.5h-10z"),
    ("#4cd964", "M7.5 15l9-9"),
    ("#ff4d5e", "M8 6.5l8 8m0-8l-8 8"),
    ("#4479ff", "M9 6v9m6-9v9"),
    ("#ff932b", "M12 5.5v10m-5-5h10"),
];

const GHOSTS: usize = STYLES.len();
const GARBAGE: usize = 2 * STYLES.len();
const EMPTY: usize = GARBAGE + 1;
const GARBAGE_STYLE: (&str, &str) = ("#8d8aa6", "M12 10.5h.1");

pub fn color(block: Block) -> &'static str {
    if let Block::Piece(kind) = block { STYLES[kind as usize].0 } else { GARBAGE_STYLE.0 }
}

/// Every sprite at one size, in the player's chosen style.
pub struct Tiles(Atlas);

impl Tiles {
    pub fn new(side: u32) -> Self {
        let has_patterns = options::SHOW_PATTERNS.is_on();
        let pixel = UNITS / f64::from(side);
        Self(Atlas::new(EMPTY as u32 + 1, [side; 2], UNITS, &|sheet, index| match index {
            0..GHOSTS => paint_block(sheet, STYLES[index], has_patterns),
            GHOSTS..GARBAGE => paint_ghost(sheet, STYLES[index - GHOSTS].0),
            GARBAGE => paint_block(sheet, GARBAGE_STYLE, true),
            _ => paint_empty(sheet, pixel * f64::from(side.div_ceil(40))),
        }))
    }

    pub fn side(&self) -> f64 {
        self.0.side()
    }

    /// Draws a cell of the field, replacing what was there.
    pub fn cell(&self, layer: &Layer, (row, col): Place, block: Option<Block>, is_visible: bool) {
        let side = self.side();
        let (x, y) = (f64::from(col) * side, f64::from(row) * side);
        layer.context.clear_rect(x, y, side, side);
        if is_visible {
            self.0.draw(layer, EMPTY, x, y);
        }
        block.inspect(|&block| self.block(layer, (row, col), block));
    }

    /// Draws a block over what is there.
    pub fn block(&self, layer: &Layer, (row, col): Place, block: Block) {
        let sprite = if let Block::Piece(kind) = block { kind as usize } else { GARBAGE };
        self.0.draw(layer, sprite, f64::from(col) * self.side(), f64::from(row) * self.side());
    }

    /// Draws four cells of a kind, or of its ghost, with cell (0, 0) at a pixel.
    pub fn piece(
        &self,
        layer: &Layer,
        kind: Kind,
        cells: [Place; 4],
        is_ghost: bool,
        (x, y): (f64, f64),
    ) {
        let sprite = kind as usize + if is_ghost { GHOSTS } else { 0 };
        for (row, col) in cells {
            let [left, top] = [col, row].map(|index| f64::from(index) * self.side());
            self.0.draw(layer, sprite, x + left, y + top);
        }
    }
}

fn paint_block(sheet: &Layer, (color, mark): (&str, &str), has_pattern: bool) {
    sheet.fill_path(BODY, color);
    sheet.fill_path(LIP, "#1a084048");
    sheet.fill_path(FACE, "#ffffff30");
    if has_pattern {
        sheet.context.set_line_cap("round");
        sheet.context.set_line_join("round");
        sheet.stroke_path(mark, "#140c2e", 2.4);
    } else {
        sheet.fill_path(GLINT, "#ffffffb0");
    }
}

/// A solid outline with a dark edge shows on any background.
fn paint_ghost(sheet: &Layer, color: &str) {
    sheet.fill_path(OUTLINE, &format!("{color}38"));
    sheet.stroke_path(OUTLINE, "#140c2e90", 3.2);
    sheet.stroke_path(OUTLINE, color, 1.8);
}

fn paint_empty(sheet: &Layer, line: f64) {
    let context = &sheet.context;
    context.set_fill_style_str(&options::BACKGROUND_COLOR.text_or(BACKGROUND));
    context.fill_rect(0.0, 0.0, UNITS, UNITS);
    if options::SHOW_GRID.is_on() {
        context.set_fill_style_str(&options::GRID_COLOR.text_or(GRID));
        context.fill_rect(0.0, 0.0, UNITS, line);
        context.fill_rect(0.0, 0.0, line, UNITS);
    }
}
