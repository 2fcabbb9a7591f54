//! What a pair leaves behind: its path, its two tiles bursting, and its points.
//!
//! These are lasting elements, which the browser grows and fades with no script.

use engine::canvas::pixel_ratio;
use platform::dom::Timing;
use platform::format::count;
use platform::i18n::{T, fill};
use platform::{assets, dom, nav, settings};
use shared::games::link::{Link, Place, Rulebook};
use web_sys::HtmlElement;

use super::camera::{Camera, Point};

const FADE: Timing = Timing { wait_ms: 0.0, length_ms: 260.0, easing: Timing::SPEEDING_UP };
const BURST: Timing = Timing { wait_ms: 0.0, length_ms: 200.0, easing: "ease-out" };
const FIRST_BURST_SIZE: f64 = 0.54;
/// The points stand for at least this long.
const POINTS_MS: f64 = 700.0;
/// How far outside the board a path runs, and how wide it is, in cells.
const RING: f64 = 0.17;
const WIDTH: f64 = 0.16;

pub struct Trail {
    glow: HtmlElement,
    legs: [HtmlElement; 3],
    bursts: [HtmlElement; 2],
    points: HtmlElement,
    /// When the points appeared, while they stand.
    shown_at: Option<f64>,
    is_lively: bool,
}

/// Lengths are CSS pixels.
fn transform([x, y]: Point, scale: Point) -> String {
    let [x, y, across, down] =
        [x, y, scale[0] * 100.0, scale[1] * 100.0].map(|it| it.round() as i32);
    format!("translate({x}px,{y}px) scale({across}e-2,{down}e-2)")
}

fn place(element: &HtmlElement, at: Point, scale: Point) {
    dom::set_style(element, "transform", &transform(at, scale));
}

impl Trail {
    pub fn new(stage: &HtmlElement) -> Self {
        let faces = format!("url(\"{}{}\")", nav::base(), assets::url("link/faces.svg"));
        dom::set_style(stage, "--faces", &faces);
        let part = |number: u32| dom::find(stage, &format!(".trail > :nth-child({number})"));
        let (glow, points) = (dom::find(stage, ".trail"), dom::find(stage, ".points"));
        dom::set_style(&points, "opacity", "0");
        let (legs, bursts) = ([1, 2, 3].map(part), [4, 5].map(part));
        Self { glow, legs, bursts, points, shown_at: None, is_lively: false }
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
        let ends = [path[0], path[path.len() - 1]].map(centre);
        for (burst, at) in self.bursts.iter().zip(ends) {
            dom::set_style(burst, "background-position-x", &face);
            place(burst, at, [u8::from(self.is_lively).into(); 2]);
            if self.is_lively {
                let [small, large] = [FIRST_BURST_SIZE, 1.0].map(|size| transform(at, [size; 2]));
                dom::animate(burst, "transform", [&small, &large], BURST);
            }
        }
        dom::animate(&self.glow, "opacity", ["1", "0"], FADE);

        let combo = (game.combo() > 0)
            .then(|| format!("\n{}", fill(T::Combo, &[&count(game.combo() + 1)])));
        self.points.set_text_content(Some(&format!("+{points}{}", combo.unwrap_or_default())));
        dom::set_style(&self.points, "opacity", "1");

        // Clear of the edges, which would cut the text.
        let across = ends[1][0].min(f64::from(cols - 1) * cell[0]).max(cell[0]);
        let down = ends[1][1].max(0.9 * cell[1]);
        place(&self.points, [across, down], [1.0; 2]);
        self.shown_at = Some(now);
    }

    pub fn draw(&mut self, now: f64) {
        if self.shown_at.is_some_and(|then| now - then >= POINTS_MS) {
            self.hide_points();
        }
    }

    pub fn hide_points(&mut self) {
        self.shown_at = None;
        dom::set_style(&self.points, "opacity", "0");
    }
}
