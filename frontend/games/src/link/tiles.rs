//! The pictures of the tiles and the stone.

use engine::canvas::{Atlas, Layer};
use shared::games::link::Rulebook;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::HtmlImageElement;

use super::camera::Point;

/// The sprite that follows the faces.
pub const STONE: usize = Rulebook::LATEST.kinds as usize;
/// How much of a tile's shorter side its face takes.
const FACE: f64 = 0.84;

/// Sprites that fill a cell of this many pixels.
pub fn atlas(sheet: &HtmlImageElement, [width, height]: Point) -> Atlas {
    let unit = width.min(height) / 100.0;
    let (side, depth) = ((100.0 * unit * FACE).round(), (9.0 * unit).round());
    // The browser draws the whole of an SVG for any part of it, so it is drawn only once.
    let faces = Layer::offscreen(side as u32 * Rulebook::LATEST.kinds, side as u32);
    let row = side * f64::from(Rulebook::LATEST.kinds);
    faces
        .context
        .draw_image_with_html_image_element_and_dw_and_dh(sheet, 0.0, 0.0, row, side)
        .unwrap_throw();
    Atlas::new(Rulebook::LATEST.kinds + 1, [width as u32, height as u32], width, &|layer, index| {
        let slab = |top: f64, bottom: f64, color| {
            let gap = 3.0 * unit;
            layer.fill_rounded(
                [gap, gap + top],
                [width - 2.0 * gap, height - 2.0 * gap - top - bottom],
                16.0 * unit,
                color,
            );
        };
        let [edge, rim, top] = if index == STONE {
            ["#27343f", "#8496a3", "#5d6f7d"]
        } else {
            ["#d9a957", "#ffffff", "#fff8e7"]
        };
        slab(depth, 0.0, edge);
        slab(0.0, depth, rim);
        slab(4.0 * unit, depth, top);
        let (left, top) = (
            ((width - side) / 2.0).round(),
            ((height - depth - side) / 2.0).round() + unit.round(),
        );
        if index == STONE {
            let _ = layer.context.transform(side / 100.0, 0.0, 0.0, side / 100.0, left, top);
            layer.fill_path("M14 22l22-10 14 12-10 18-24-2zM60 62l22-8 6 22-20 10z", "#6d808e");
            layer.stroke_path(
                "M66 6l-10 26 14 14M56 32l-14 22 4 16-14 16M42 54l-26 4",
                "#3b4a57",
                5.0,
            );
        } else {
            layer.copy(&faces, [index as f64 * side, 0.0, side, side], [left, top, side, side]);
        }
    })
}
