//! Poses the puppets into frames, each rendered once, at the size at which it is shown.

use std::f64::consts::TAU;

use engine::canvas::Layer;
use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::rig::{Clip, Joint};
use super::sheet::Sheet;
use super::{FOLDERS, Look, Puppets, Tint};

const AIM_DEGREES: f64 = 32.0;
const SHADOW: &str = "#10301c48";
/// By [`Tint`].
const TINTS: [&str; 3] = ["#4db8ff70", "#1c245c88", "#1c245c40"];
const HIDDEN_OPACITY: f64 = 45.0;
/// All frames are dropped once they have this many pixels, since a phone limits its canvases' memory.
const MOST_PIXELS: f64 = 25e6;

/// Every animation that has been shown at one scale.
pub struct Sprites {
    /// Canvas pixels to a pixel of a puppet.
    pub scale: f64,
    /// How many more frames may be rendered just now. After that, another frame of the same move stands in.
    pub allowance: u32,
    puppets: &'static Puppets,
    sheets: [Option<Sheet>; FOLDERS.len()],
    /// In the order of their looks, each with a place for every frame.
    animations: Vec<(Look, Vec<Option<Frame>>)>,
    pixels: f64,
}

/// Each has a canvas of its own, since a browser without a GPU copies a whole canvas in about half
/// the time that it takes over as large a part of one.
struct Frame {
    canvas: HtmlCanvasElement,
    /// Where the figure stands in it.
    feet: [f64; 2],
}

impl Sprites {
    pub fn new(puppets: &'static Puppets, scale: f64) -> Self {
        let (sheets, animations) = Default::default();
        Self { scale, allowance: u32::MAX, puppets, sheets, animations, pixels: 0.0 }
    }

    /// Renders an animation ahead of need, as far as the allowance goes. Returns whether that is all of it.
    pub fn prepare(&mut self, look: Look) -> bool {
        let index = self.index(look);
        for place in 0..self.animations[index].1.len() {
            if self.allowance == 0 {
                return false;
            }
            self.fill(index, place);
        }
        true
    }

    /// Draws a figure standing at a point, `progress` of the way through its move.
    pub fn draw(&mut self, target: &Layer, look: Look, progress: f64, [x, y]: [f64; 2]) {
        if let Some(Frame { canvas, feet }) = self.frame(look, progress) {
            // Between whole pixels a copy would be blurred, and several times slower.
            let [left, top] = [(x + 0.5).floor() - feet[0], (y + 0.5).floor() - feet[1]];
            let _ = target.context.draw_image_with_html_canvas_element(canvas, left, top);
        }
    }

    fn index(&mut self, look: Look) -> usize {
        if self.pixels > MOST_PIXELS {
            (self.animations, self.pixels) = Default::default();
        }
        self.animations.binary_search_by_key(&look, |it| it.0).unwrap_or_else(|index| {
            let count = self.puppets.rig.clip(look).frames;
            self.animations.insert(index, (look, Vec::from_iter((0..count).map(|_| None))));
            index
        })
    }

    fn frame(&mut self, look: Look, progress: f64) -> Option<&Frame> {
        let index = self.index(look);
        let frames = &self.animations[index].1;
        let place = ((progress * frames.len() as f64) as usize).min(frames.len() - 1);
        let stand_in = || {
            let mut earlier_first =
                (0..frames.len()).map(|back| (place + frames.len() - back) % frames.len());
            earlier_first.find(|&it| frames[it].is_some())
        };
        let place = if self.allowance == 0 { stand_in().unwrap_or(place) } else { place };
        self.fill(index, place);
        self.animations[index].1[place].as_ref()
    }

    fn fill(&mut self, index: usize, place: usize) {
        if self.animations[index].1[place].is_none() {
            self.allowance = self.allowance.saturating_sub(1);
            self.animations[index].1[place] =
                self.render(self.animations[index].0, place as u32).ok();
        }
    }

    /// Fails if a sheet has yet to arrive.
    fn render(&mut self, look: Look, frame: u32) -> Result<Frame, JsValue> {
        let rig = &self.puppets.rig;
        let (body, clip) = (rig.body(look), rig.clip(look));
        let mut parts = Vec::new();
        for (cell, joints) in rig.parts(look).filter_map(|part| rig.place(body, part)) {
            parts.push((self.puppets.image(cell.sheet).ok_or(JsValue::NULL)?, cell, joints));
        }
        let scale = self.scale * f64::from(body.size.unwrap_or(100)) / 100.0;
        let [left, top, width, height] =
            clip.frame.unwrap_or(body.frame).map(|it| (f64::from(it) * scale).ceil());
        let (feet, side) =
            if look.faces_left { ([width + left, -top], -1.0) } else { ([-left, -top], 1.0) };
        let layer = Layer::offscreen(width as u32, height as u32);
        let context = &layer.context;
        self.pixels += width * height;
        for (image, cell, joints) in parts {
            context.set_transform(side * scale, 0.0, 0.0, scale, feet[0], feet[1])?;
            joints.iter().try_for_each(|joint| bend(&layer, joint, clip, frame, look.aim))?;
            let sheet =
                self.sheets[cell.sheet].get_or_insert_with(|| Sheet::new(image, self.scale));
            sheet.draw(&layer, cell.place, clip.frames > 1);
        }
        context.reset_transform()?;
        let wash = |operation, color: &str| {
            context.set_fill_style_str(color);
            context
                .set_global_composite_operation(operation)
                .map(|()| context.fill_rect(0.0, 0.0, width, height))
        };
        for tint in
            [look.tint.map(|it| TINTS[it as usize]), clip.tint.as_deref()].into_iter().flatten()
        {
            wash("source-atop", tint)?;
        }
        let radius = f64::from(body.shadow) * scale;
        context.set_global_composite_operation("destination-over")?;
        context.set_fill_style_str(SHADOW);
        context.ellipse(feet[0], feet[1], radius, radius * 0.34, 0.0, 0.0, TAU)?;
        context.fill();
        if let Some(opacity) = clip
            .value(&clip.fade, frame)
            .or((look.tint == Some(Tint::Hidden)).then_some(HIDDEN_OPACITY))
        {
            context.set_global_alpha(1.0 - opacity / 100.0);
            wash("destination-out", "#000")?;
        }
        Ok(Frame { canvas: layer.canvas, feet })
    }
}

/// Adds what a joint is doing in a frame to the canvas's transform.
fn bend(layer: &Layer, joint: &Joint, clip: &Clip, frame: u32, aim: i8) -> Result<(), JsValue> {
    let (context, [x, y]) = (&layer.context, joint.at.map(f64::from));
    context.translate(x, y)?;
    if joint.name == "aim" {
        context.rotate((f64::from(aim) * AIM_DEGREES).to_radians())?;
    }
    if let Some(track) = clip.tracks.iter().find(|it| it.joint == joint.name) {
        let value = |keys, rest| clip.value(keys, frame).unwrap_or(rest);
        context.translate(value(&track.x, 0.0), value(&track.y, 0.0))?;
        context.rotate(value(&track.turn, 0.0).to_radians())?;
        context.scale(value(&track.wide, 100.0) / 100.0, value(&track.tall, 100.0) / 100.0)?;
    }
    context.translate(-x, -y)
}
