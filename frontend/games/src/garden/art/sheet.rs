//! One `parts.svg`, rendered once.

use std::cell::OnceCell;

use engine::canvas::{Layer, Rect};
use platform::json;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::HtmlImageElement;

/// A cell's size, and where in it its figure's feet are.
pub const CELL: [u32; 2] = [96, 112];
pub const FEET: [f64; 2] = [48.0, 96.0];
/// How many cells a sheet has in a row.
pub const COLUMNS: u32 = 10;
/// Parts are rendered this much larger than they are shown, which keeps them sharp when turned.
const SHARPNESS: f64 = 1.5;
/// The side of the squares by which a part's extent is measured.
const GRAIN: u32 = 4;

pub struct Sheet {
    parts: &'static HtmlImageElement,
    layer: Layer,
    scale: f64,
    /// A picture with a pixel for each square, as RGBA, and its width.
    coarse: OnceCell<(Vec<u8>, u32)>,
}

fn render(parts: &HtmlImageElement, scale: f64) -> Layer {
    let [width, height] = [parts.width(), parts.height()].map(|it| f64::from(it) * scale);
    let layer = Layer::offscreen(width as u32, height as u32);
    layer
        .context
        .draw_image_with_html_image_element_and_dw_and_dh(parts, 0.0, 0.0, width, height)
        .unwrap_throw();
    layer
}

/// What `static/warm-up.js` has rendered, and its scale, if that is near enough to the one wanted.
fn rendered_ahead(parts: &HtmlImageElement, wanted: f64) -> Option<(Layer, f64)> {
    let layer = Layer::on(json::get(parts, "rendered").dyn_into().ok()?);
    let scale = f64::from(layer.canvas.width()) / f64::from(parts.width());
    (0.85..1.25).contains(&(scale / wanted)).then_some((layer, scale))
}

fn coarse(parts: &HtmlImageElement) -> (Vec<u8>, u32) {
    let small = render(parts, 1.0 / f64::from(GRAIN));
    let (width, height) = (small.canvas.width(), small.canvas.height());
    let pixels = small.context.get_image_data(0.0, 0.0, width.into(), height.into());
    (pixels.map(|it| it.data().0).unwrap_or_default(), width)
}

impl Sheet {
    /// For figures that are shown at this scale.
    pub fn new(parts: &'static HtmlImageElement, scale: f64) -> Self {
        // In sixteenths, so that cells are whole pixels.
        let scale = ((scale * SHARPNESS).min(3.0) * 16.0).ceil() / 16.0;
        let (layer, scale) =
            rendered_ahead(parts, scale).unwrap_or_else(|| (render(parts, scale), scale));
        Self { parts, layer, scale, coarse: OnceCell::new() }
    }

    /// Draws the part in a column and row, around the target's origin. Measuring it pays only if
    /// it moves, and so the opening screen does without.
    pub fn draw(&self, target: &Layer, cell: [u32; 2], moves: bool) {
        let [left, top, width, height] =
            if moves { self.extent(cell) } else { [0, 0, CELL[0], CELL[1]].map(f64::from) };
        let corner = [0, 1].map(|axis| f64::from(cell[axis] * CELL[axis]));
        let from = [corner[0] + left, corner[1] + top, width, height].map(|it| it * self.scale);
        target.copy(&self.layer, from, [left - FEET[0], top - FEET[1], width, height]);
    }

    /// What a part takes of its cell. Turning the empty rest too would cost several times as much.
    fn extent(&self, cell: [u32; 2]) -> Rect {
        let ((pixels, stride), [across, down]) =
            (self.coarse.get_or_init(|| coarse(self.parts)), CELL.map(|it| it / GRAIN));
        let (mut least, mut most) = ([across, down], [0, 0]);
        for y in 0..down {
            let start = (cell[1] * down + y) * stride + cell[0] * across;
            // A browser that keeps its pixels to itself gets the whole cell.
            for x in (0..across).filter(|x| pixels.get(4 * (start + x) as usize + 3) != Some(&0)) {
                (least, most) =
                    ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]);
            }
        }
        let [left, top] = least.map(|it| it.saturating_sub(1));
        let [right, bottom] = [(most[0] + 2).min(across), (most[1] + 2).min(down)];
        [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
            .map(|it| f64::from(it * GRAIN))
    }
}
