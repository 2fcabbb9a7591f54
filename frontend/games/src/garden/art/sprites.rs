//! Poses the puppets into frames, each rendered once, at the size at which it is shown.

use std::f64::consts::TAU;

use engine::canvas::Layer;
use wasm_bindgen::JsValue;
use web_sys::HtmlCanvasElement;

use super::rig::{Clip, Joint, Rig};
use super::sheet::Sheet;
use super::{Look, Puppets};

const AIM_DEGREES: f64 = 32.0;
const SHADOW: &str = "#10301c48";
const FROST: &str = "#4db8ff70";

/// Every animation that has been shown at one scale.
pub struct Sprites {
    /// Canvas pixels to a pixel of the field.
    pub scale: f64,
    rig: &'static Rig,
    sheet: Sheet,
    /// In the order of their looks, each with a place for every frame.
    animations: Vec<(Look, Vec<Option<Frame>>)>,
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
        Self {
            scale,
            rig: &puppets.rig,
            sheet: Sheet::new(&puppets.parts, scale),
            animations: Vec::new(),
        }
    }

    /// Renders a whole animation ahead of need.
    pub fn prepare(&mut self, look: Look) {
        let count = self.rig.clip(look).frames;
        (0..count)
            .for_each(|frame| _ = self.frame(look, (f64::from(frame) + 0.5) / f64::from(count)));
    }

    /// Draws a figure standing at a point, `progress` of the way through its move.
    pub fn draw(&mut self, target: &Layer, look: Look, progress: f64, [x, y]: [f64; 2]) {
        if let Some(Frame { canvas, feet }) = self.frame(look, progress) {
            // Between whole pixels a copy would be blurred, and several times slower.
            let [left, top] = [(x + 0.5).floor() - feet[0], (y + 0.5).floor() - feet[1]];
            let _ = target.context.draw_image_with_html_canvas_element(canvas, left, top);
        }
    }

    fn frame(&mut self, look: Look, progress: f64) -> Option<&Frame> {
        let index =
            self.animations.binary_search_by_key(&look, |it| it.0).unwrap_or_else(|index| {
                let count = self.rig.clip(look).frames;
                self.animations.insert(index, (look, Vec::from_iter((0..count).map(|_| None))));
                index
            });
        let count = self.animations[index].1.len();
        let place = ((progress * count as f64) as usize).min(count - 1);
        if self.animations[index].1[place].is_none() {
            self.animations[index].1[place] = self.render(look, place as u32).ok();
        }
        self.animations[index].1[place].as_ref()
    }

    fn render(&self, look: Look, frame: u32) -> Result<Frame, JsValue> {
        let rig = self.rig;
        let (body, clip) = (rig.body(look), rig.clip(look));
        let scale = self.scale * f64::from(body.size.unwrap_or(100)) / 100.0;
        let [left, top, width, height] =
            clip.frame.unwrap_or(body.frame).map(|it| (f64::from(it) * scale).ceil());
        let (feet, side) =
            if look.faces_left { ([width + left, -top], -1.0) } else { ([-left, -top], 1.0) };
        let layer = Layer::offscreen(width as u32, height as u32);
        let context = &layer.context;
        for (cell, joints) in rig.parts(look).filter_map(|part| rig.place(body, part)) {
            context.set_transform(side * scale, 0.0, 0.0, scale, feet[0], feet[1])?;
            joints.iter().try_for_each(|joint| bend(&layer, joint, clip, frame, look.aim))?;
            self.sheet.draw(&layer, cell, clip.frames > 1);
        }
        context.reset_transform()?;
        let wash = |operation, color: &str| {
            context.set_fill_style_str(color);
            context
                .set_global_composite_operation(operation)
                .map(|()| context.fill_rect(0.0, 0.0, width, height))
        };
        for tint in [look.is_frosty.then_some(FROST), clip.tint.as_deref()].into_iter().flatten() {
            wash("source-atop", tint)?;
        }
        let radius = f64::from(body.shadow) * scale;
        context.set_global_composite_operation("destination-over")?;
        context.set_fill_style_str(SHADOW);
        context.ellipse(feet[0], feet[1], radius, radius * 0.34, 0.0, 0.0, TAU)?;
        context.fill();
        if let Some(opacity) = clip.value(&clip.fade, frame) {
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
