//! The falling piece, or its ghost, on a canvas of four cells by four.
//!
//! The canvas is repainted when the shape changes and otherwise only moved, so shifting, falling
//! and gliding paint no pixel at all.

use engine::canvas::Layer;
use platform::dom;
use shared::games::blocks::{HEIGHT, Piece};

use super::tiles::{ROWS, Tiles};

const GLIDE_MS: f64 = 50.0;
/// A glide starts this far in, so that the very first frame shows most of the move.
const HEAD_START_MS: f64 = 17.0;

/// Right and down from the board's corner, in per cent of the sprite's own size.
type Offset = [i32; 2];

pub struct Sprite {
    layer: Layer,
    is_ghost: bool,
    glides: bool,
    shown: Option<Piece>,
    /// Where it is on screen, and where it belongs.
    at: Option<Offset>,
    target: Offset,
    /// Where the present glide began, and when, once it has had a frame.
    glide: Option<(Offset, Option<f64>)>,
}

impl Sprite {
    pub fn new(layer: Layer, is_ghost: bool) -> Self {
        Self { layer, is_ghost, glides: false, shown: None, at: None, target: [0, 0], glide: None }
    }

    pub fn configure(&mut self, cell: u32, glides: bool) {
        self.layer.resize(4 * cell, 4 * cell);
        (self.glides, self.shown) = (glides, None);
    }

    pub fn shown(&self) -> Option<Piece> {
        self.shown
    }

    pub fn is_gliding(&self) -> bool {
        self.at.is_some_and(|at| at != self.target)
    }

    /// Takes on a piece. A new one, or one that has turned, jumps to its place.
    pub fn show(&mut self, piece: Option<Piece>, tiles: &Tiles, is_new: bool) {
        let shape = |piece: Option<Piece>| piece.map(|it| (it.kind, it.facing));
        let is_reshaped = shape(std::mem::replace(&mut self.shown, piece)) != shape(piece);
        if is_reshaped {
            self.layer.clear();
        }
        let Some(Piece { kind, facing, row, col }) = piece else { return };
        if is_reshaped {
            tiles.piece(&self.layer, kind, kind.cells(facing), self.is_ghost, (0.0, 0.0));
        }
        self.target = [col, row + ROWS - HEIGHT].map(|cells| i32::from(cells) * 25);
        self.glide =
            self.at.filter(|_| self.glides && !is_new && !is_reshaped).map(|at| (at, None));
    }

    /// Moves the canvas to where it should be in this frame.
    pub fn place(&mut self, now: f64) {
        let mut offset = self.target;
        if let Some((from, began)) = &mut self.glide {
            let to_go =
                (1.0 - (now - *began.get_or_insert(now - HEAD_START_MS)) / GLIDE_MS).max(0.0);
            let behind =
                |axis: usize| (f64::from(from[axis] - offset[axis]) * to_go * to_go) as i32;
            offset = [offset[0] + behind(0), offset[1] + behind(1)];
        }
        if self.at.replace(offset) != Some(offset) {
            let [x, y] = offset;
            dom::set_style(&self.layer.canvas, "transform", &format!("translate({x}%,{y}%)"));
        }
    }
}
