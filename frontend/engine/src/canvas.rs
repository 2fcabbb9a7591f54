//! Crisp canvases. A game stacks several, so that a small change repaints a small one.
//!
//! The style sheet lays the stage out. It sizes a hidden `.fit` box to the largest square that one
//! cell may have, and sizes everything else from `--cell`, which [`fit_cell`] sets.

use gloo::utils::window;
use platform::{dom, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, ImageBitmapRenderingContext, Path2d,
};

/// Past this, more pixels cost time and show nothing.
const MAX_PIXEL_RATIO: f64 = 2.0;

/// Canvas pixels to a CSS pixel.
pub fn pixel_ratio() -> f64 {
    window().device_pixel_ratio().min(MAX_PIXEL_RATIO)
}

/// A number as CSS takes it. JavaScript formats it, which keeps that code out of the wasm.
pub fn decimal(number: f64) -> String {
    json::text(&number.into())
}

/// Sets `--cell` to the largest whole number of canvas pixels that fits, up to `limit` CSS pixels,
/// and returns that number.
pub fn fit_cell(stage: &HtmlElement, limit: Option<u32>) -> u32 {
    let room = dom::find(stage, ".fit").get_bounding_client_rect();
    let side = room.width().min(room.height()).min(limit.map_or(f64::MAX, f64::from));
    let pixels = ((side * pixel_ratio()) as u32).max(1);
    dom::set_style(stage, "--cell", &(decimal(f64::from(pixels) / pixel_ratio()) + "px"));
    pixels
}

/// Left, top, width and height.
pub type Rect = [f64; 4];

/// One canvas, drawn on in its own pixels.
pub struct Layer {
    pub canvas: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
}

impl Layer {
    /// A canvas in the stage's markup.
    pub fn find(stage: &HtmlElement, selector: &str) -> Self {
        Self::on(dom::find(stage, selector))
    }

    /// A canvas outside the page, to pre-render into.
    pub fn offscreen(width: u32, height: u32) -> Self {
        let layer = Self::on(dom::create("canvas"));
        layer.resize(width, height);
        layer
    }

    /// Any canvas.
    pub fn on(element: HtmlElement) -> Self {
        let canvas: HtmlCanvasElement = element.unchecked_into();
        let context = canvas.get_context("2d").ok().flatten().expect("Canvas 2D is available");
        Self { canvas, context: context.unchecked_into() }
    }

    /// Sets the size in pixels, and clears.
    pub fn resize(&self, width: u32, height: u32) {
        self.canvas.set_width(width);
        self.canvas.set_height(height);
    }

    /// Takes the size that the style sheet gives it, and clears. Returns the new size.
    pub fn resize_to_box(&self) -> (u32, u32) {
        let size = self.canvas.get_bounding_client_rect();
        let pixels = |css: f64| ((css * pixel_ratio()).round() as u32).max(1);
        let (width, height) = (pixels(size.width()), pixels(size.height()));
        self.resize(width, height);
        (width, height)
    }

    pub fn clear(&self) {
        self.context.clear_rect(0.0, 0.0, self.canvas.width().into(), self.canvas.height().into());
    }

    /// Draws a part of another canvas.
    pub fn copy(
        &self,
        source: &Self,
        [left, top, across, down]: Rect,
        [x, y, width, height]: Rect,
    ) {
        self.context
            .draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                &source.canvas,
                left,
                top,
                across,
                down,
                x,
                y,
                width,
                height,
            )
            .unwrap_throw();
    }

    /// A copy of what has been drawn, once the browser has made it.
    async fn into_bitmap(self) -> Option<JsValue> {
        let copy = window().create_image_bitmap_with_html_canvas_element(&self.canvas);
        let bitmap = JsFuture::from(copy.ok()?).await.ok();
        // iOS limits the memory of all canvases, and is slow to free that of a dropped one.
        self.resize(0, 0);
        bitmap
    }

    /// Safari 15 has no `roundRect`.
    pub fn fill_rounded(
        &self,
        [x, y]: [f64; 2],
        [width, height]: [f64; 2],
        radius: f64,
        color: &str,
    ) {
        let (right, bottom) = (x + width, y + height);
        self.context.begin_path();
        self.context.move_to(x + radius, y);
        for corner in [[right, y], [right, bottom], [x, bottom], [x, y], [right, y]].windows(2) {
            let _ =
                self.context.arc_to(corner[0][0], corner[0][1], corner[1][0], corner[1][1], radius);
        }
        self.context.set_fill_style_str(color);
        self.context.fill();
    }

    /// Fills a shape given as SVG path data.
    pub fn fill_path(&self, path: &str, color: &str) {
        self.context.set_fill_style_str(color);
        self.context.fill_with_path_2d(&Path2d::new_with_path_string(path).unwrap_throw());
    }

    /// Outlines a shape given as SVG path data.
    pub fn stroke_path(&self, path: &str, color: &str, width: f64) {
        self.context.set_stroke_style_str(color);
        self.context.set_line_width(width);
        self.context.stroke_with_path(&Path2d::new_with_path_string(path).unwrap_throw());
    }
}

/// A canvas for a picture that seldom changes and covers all behind it.
///
/// With no graphics card, Chromium copies every 2D canvas in each frame in which anything changes. It does not copy this kind.
#[derive(Clone)]
pub struct Backdrop {
    canvas: HtmlCanvasElement,
    context: ImageBitmapRenderingContext,
}

impl Backdrop {
    /// A canvas in the stage's markup.
    pub fn find(stage: &HtmlElement, selector: &str) -> Self {
        let canvas: HtmlCanvasElement = dom::find(stage, selector).unchecked_into();
        let options = json::object(&[("alpha", false.into())]);
        let context = canvas.get_context_with_context_options("bitmaprenderer", &options);
        Self {
            canvas,
            context: context.ok().flatten().expect("bitmaps can be shown").unchecked_into(),
        }
    }

    /// Shows what has been drawn on a layer, as soon as the browser has copied it.
    pub fn show(&self, layer: Layer) {
        let (width, height) = (layer.canvas.width(), layer.canvas.height());
        let Self { canvas, context } = self.clone();
        spawn_local(async move {
            let Some(bitmap) = layer.into_bitmap().await else { return };
            // Older Firefox would crop the bitmap to the canvas.
            canvas.set_width(width);
            canvas.set_height(height);
            context.transfer_from_image_bitmap(bitmap.unchecked_ref());
        });
    }
}

/// Sprites of one size, painted once at the size at which they are shown.
pub struct Atlas {
    layer: Layer,
    width: f64,
    height: f64,
}

impl Atlas {
    /// Calls `paint` for each of `count` sprites of `size` pixels, in a box `units` across.
    pub fn new(count: u32, size: [u32; 2], units: f64, paint: &dyn Fn(&Layer, usize)) -> Self {
        let (layer, [width, height]) =
            (Layer::offscreen(count * size[0], size[1]), size.map(f64::from));
        for index in 0..count {
            let (scale, left) = (width / units, f64::from(index) * width);
            layer.context.set_transform(scale, 0.0, 0.0, scale, left, 0.0).unwrap_throw();
            paint(&layer, index as usize);
        }
        Self { layer, width, height }
    }

    /// The sprites' width in pixels.
    pub fn side(&self) -> f64 {
        self.width
    }

    /// Copies a sprite with its top left corner at a pixel.
    pub fn draw(&self, target: &Layer, index: usize, x: f64, y: f64) {
        let [from, to] = [[index as f64 * self.width, 0.0], [x, y]]
            .map(|[x, y]| [x, y, self.width, self.height]);
        target.copy(&self.layer, from, to);
    }

    /// The sprites in a row, as an `ImageBitmap`.
    pub async fn into_bitmap(self) -> Option<JsValue> {
        self.layer.into_bitmap().await
    }
}
