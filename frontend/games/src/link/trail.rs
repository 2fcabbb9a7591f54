//! What a pair leaves behind: its path, its two tiles bursting, and its points.
//!
//! These are lasting elements that are only moved and faded, from here. CSS animations, or drawing
//! them on the board's canvas, would nearly double the cost of a frame.

use engine::canvas::pixel_ratio;
use platform::format::count;
use platform::i18n::{T, fill};
use platform::{assets, dom, nav, settings};
use shared::games::link::{Link, Place, Rulebook};
use web_sys::HtmlElement;

use super::camera::{Camera, Point};

/// The burst has this many frames, each this long.
const FRAMES: u32 = 8;
const FRAME_MS: f64 = 33.0;
/// The points stand until this one.
const LAST_FRAME: u32 = 24;
/// How far outside the board a path runs, and how wide it is, in cells.
const RING: f64 = 0.17;
const WIDTH: f64 = 0.16;

pub struct Trail {
    glow: HtmlElement,
    legs: [HtmlElement; 3],
    bursts: [HtmlElement; 2],
    points: HtmlElement,
    /// Where the bursts are, in CSS pixels, and since when.
    showing: Option<([Point; 2], f64)>,
    frame: Option<u32>,
    is_lively: bool,
}

fn place(element: &HtmlElement, [x, y]: Point, scale: Point) {
    let [x, y, across, down] =
        [x, y, scale[0] * 100.0, scale[1] * 100.0].map(|it| it.round() as i32);
    dom::set_style(
        element,
        "transform",
        &format!("translate({x}px,{y}px) scale({across}e-2,{down}e-2)"),
    );
}

fn fade(element: &HtmlElement, opacity: f64) {
    dom::set_style(element, "opacity", &format!("{}%", (opacity * 100.0) as u32));
}

impl Trail {
    pub fn new(stage: &HtmlElement) -> Self {
        let faces = format!("url(\"{}{}\")", nav::base(), assets::url("link/faces.svg"));
        dom::set_style(stage, "--faces", &faces);
        let part = |number: u32| dom::find(stage, &format!(".trail > :nth-child({number})"));
        let (glow, points) = (dom::find(stage, ".trail"), dom::find(stage, ".points"));
        [&glow, &points].into_iter().for_each(|it| fade(it, 0.0));
        let (legs, bursts) = ([1, 2, 3].map(part), [4, 5].map(part));
        Self { glow, legs, bursts, points, showing: None, frame: None, is_lively: false }
    }

    pub fn configure(&mut self) {
        self.is_lively = settings::effects();
    }

    /// Takes the place of the last pair's.
    pub fn show(
        &mut self,
        game: &Link,
        camera: &Camera,
        (path, kind, points): (&[Place], u8, u32),
        now: f64,
    ) {
        let ((rows, cols), cell) =
            (game.board().size(), camera.cell().map(|it| it / pixel_ratio()));
        let middle =
            |index: i8, count: i8| (f64::from(index) + 0.5).max(-RING).min(f64::from(count) + RING);
        let centre = |(row, col): Place| [middle(col, cols) * cell[0], middle(row, rows) * cell[1]];
        let width = WIDTH * cell[0].min(cell[1]);
        for (index, leg) in self.legs.iter().enumerate() {
            let [from, to] = [index, index + 1].map(|it| centre(path[it.min(path.len() - 1)]));
            let size = [0, 1].map(|axis| ((from[axis] - to[axis]).abs() + width) / 100.0);
            place(leg, [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0), size);
        }
        let face = format!("calc({kind} * 100% / {})", Rulebook::LATEST.kinds - 1);
        self.bursts.iter().for_each(|it| dom::set_style(it, "background-position-x", &face));
        let combo = (game.combo() > 0)
            .then(|| format!("\n{}", fill(T::Combo, &[&count(game.combo() + 1)])));
        self.points.set_text_content(Some(&format!("+{points}{}", combo.unwrap_or_default())));
        fade(&self.points, 1.0);

        let [first, last] = [path[0], path[path.len() - 1]].map(centre);
        // Clear of the edges, which would cut the text.
        let across = last[0].min(f64::from(cols - 1) * cell[0]).max(cell[0]);
        let down = last[1].max(0.9 * cell[1]);
        place(&self.points, [across, down], [1.0; 2]);
        (self.showing, self.frame) = (Some(([first, last], now)), None);
    }

    pub fn draw(&mut self, now: f64) {
        let Some((ends, began)) = self.showing else { return };
        let frame = ((now - began) / FRAME_MS) as u32;
        if frame >= LAST_FRAME {
            self.showing = None;
            fade(&self.points, 0.0);
        }
        let frame = frame.min(FRAMES);
        if self.frame.replace(frame) == Some(frame) {
            return;
        }
        let time = f64::from(frame) / f64::from(FRAMES);
        fade(&self.glow, 1.0 - time * time);
        let size = if self.is_lively { 1.0 - 0.46 * (1.0 - time) * (1.0 - time) } else { 0.0 };
        self.bursts.iter().zip(ends).for_each(|(burst, at)| place(burst, at, [size; 2]));
    }
}
