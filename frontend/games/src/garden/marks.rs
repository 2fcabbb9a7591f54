//! What is drawn on the field besides figures: warnings, ranges, traces, wind, bars and words.

use std::f64::consts::TAU;

use engine::canvas::Layer;
use shared::games::garden::{Cover, Garden, GroundKind, Move, Point, Twist, Windup};

use super::camera::{Camera, Pixel};
use super::tool::{Ghost, Tool};

const INK: &str = "#2f2140";
/// The size of words on the field, in CSS pixels.
pub const TEXT_SIZE: f64 = 15.0;
const STREAKS: u32 = 16;

/// A mark that fades, to show how far an attack or a move reached.
#[derive(Clone, Copy)]
pub struct Trace {
    pub at: Point,
    pub shape: Shape,
    pub color: &'static str,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// To a place.
    Line(Point),
    /// Both of these grow to a radius.
    Ring(i32),
    Disc(i32),
}

pub fn color_of(action: Move) -> &'static str {
    match action {
        Move::Heal(_) => "#ff8fb3",
        Move::Summon(..) => "#ffd93d",
        Move::Lull(_) => "#b9a6ff",
        Move::Smash(_) | Move::Charge(_) => "#ff4a3d",
    }
}

/// A canvas, with the way from the field to it.
pub struct Pen<'a> {
    pub layer: &'a Layer,
    pub camera: &'a Camera,
    /// Canvas pixels to a CSS pixel.
    pub ratio: f64,
}

impl Pen<'_> {
    fn outline(&self, at: Point, [across, down]: Pixel) {
        let [x, y] = self.camera.pixel(at);
        self.layer.context.begin_path();
        let _ = self.layer.context.ellipse(x, y, across, down, 0.0, 0.0, TAU);
    }

    /// `width` is in CSS pixels.
    fn stroke(&self, color: &str, width: f64) {
        self.layer.context.set_stroke_style_str(color);
        self.layer.context.set_line_width(width * self.ratio);
        self.layer.context.stroke();
    }

    pub fn disc(&self, at: Point, radius: i32, color: &str) {
        self.outline(at, self.camera.radii(radius));
        self.layer.context.set_fill_style_str(color);
        self.layer.context.fill();
    }

    fn ring(&self, at: Point, radius: i32, color: &str, width: f64) {
        self.outline(at, self.camera.radii(radius));
        self.stroke(color, width);
    }

    /// `lift` is how far above the ground it runs, in pixels of a puppet.
    pub fn line(
        &self,
        places: impl IntoIterator<Item = Point>,
        lift: f64,
        color: &str,
        width: f64,
    ) {
        self.layer.context.begin_path();
        for [x, y] in places.into_iter().map(|it| self.camera.pixel(it)) {
            self.layer.context.line_to(x, y - lift * self.camera.scale);
        }
        self.stroke(color, width);
    }

    /// What lies under the figures: the lantern's light, a wader's ripple, the warning of each move, and the reach of the splash.
    pub fn ground(&self, game: &Garden) {
        let (rules, context, gardener) = (&game.rules.level, &self.layer.context, game.gardener.at);
        if game.ground_kind() == GroundKind::Orchard {
            self.disc(gardener, rules.lantern_radius, "#ffe9a038");
        }
        if game.ground.is_water(gardener) {
            self.outline(gardener, [26.0, 10.0].map(|it| it * self.camera.scale));
            self.stroke("#fff", 2.0);
        }
        for zombie in &game.zombies {
            let Some(windup) = zombie.windup else { continue };
            let (radius, color) = (windup.action.radius(), color_of(windup.action));
            let left =
                (windup.ends_at.saturating_sub(game.elapsed) * 100 / rules.windup_ticks) as i32;
            context.set_global_alpha(0.45);
            self.disc(windup.at, radius * (100 - left) / 100, color);
            self.line([zombie.at, windup.at], 0.0, color, 5.0);
            context.set_global_alpha(1.0);
        }
        let is_near = |at: Point| at.is_within(rules.splash_radius * 3 / 2, gardener);
        if game.splash_wait() == Some(0) && game.zombies.iter().any(|it| is_near(it.at)) {
            self.ring(gardener, rules.splash_radius, "#d6f0ffb0", 1.5);
        }
    }

    /// The ring of each warning, which goes over the figures so that no crowd hides it.
    pub fn warnings(&self, game: &Garden) {
        for Windup { action, at, .. } in game.zombies.iter().filter_map(|it| it.windup) {
            self.ring(at, action.radius(), "#fff", 5.0);
            self.stroke(color_of(action), 3.0);
        }
    }

    /// A plant's range, and a ring under the tool.
    pub fn reach(&self, game: &Garden, Ghost { tool, at, refusal }: Ghost) {
        let color = if refusal.is_some() { "#ff5a4d" } else { "#ffffffd0" };
        if let Tool::Plant(kind) = tool {
            self.ring(at, game.upgrades.range(kind), color, 2.0);
        }
        self.outline(at, [30.0, 14.0].map(|it| it * self.camera.scale));
        self.stroke(color, 2.0);
    }

    /// `progress` goes from 0 to 1.
    pub fn trace(&self, Trace { at, shape, color }: Trace, progress: f64) {
        let grown = |radius: i32| (f64::from(radius) * (0.4 + 1.2 * progress).min(1.0)) as i32;
        self.layer.context.set_global_alpha(0.8 * (1.0 - progress));
        match shape {
            Shape::Line(to) => self.line([at, to], 28.0, color, 3.0),
            Shape::Ring(radius) => self.ring(at, grown(radius), color, 3.0),
            Shape::Disc(radius) => self.disc(at, grown(radius), color),
        }
        self.layer.context.set_global_alpha(1.0);
    }

    /// Arrows that fly with a gust. They stand still if `moves` is false.
    pub fn wind(&self, game: &Garden, moves: bool) {
        let ([length, width], way) = (game.rules.field.map(i32::from), game.wind(game.elapsed));
        let flown = if moves { 9 * game.elapsed as i32 * way } else { 0 };
        for streak in (0..STREAKS as i32).filter(|_| way != 0) {
            let (x, y) = (
                (streak * 373 + flown).rem_euclid(length),
                width * (2 * streak + 1) / (2 * STREAKS as i32),
            );
            let places = [[-80, 0], [0, 0], [-14, -8]]
                .map(|[along, aside]| [x + along * way, y + aside].map(|it| it as i16).into());
            self.line(places, 0.0, "#ffffffb0", 2.0);
        }
    }

    /// A bar under the brain, and under whatever is hurt.
    pub fn health(&self, game: &Garden) {
        let share = |left: u32, whole: u32| f64::from(left) / f64::from(whole);
        let zombies = |is_boss| {
            let seen = game
                .zombies
                .iter()
                .filter(move |it| it.stats.is_boss() == is_boss && it.cover != Some(Cover::Dark));
            seen.map(|it| (it.at, share(it.health + it.armour, it.strength)))
        };
        let plants =
            game.plants.iter().map(|it| (it.at, share(it.health, game.upgrades.health(it.kind))));
        self.bars(
            &Vec::from_iter(zombies(false).filter(|it| it.1 < 1.0)),
            [34.0, 4.0, 9.0],
            "#ff7a66",
        );
        self.bars(&Vec::from_iter(plants.filter(|it| it.1 < 1.0)), [34.0, 4.0, 10.0], "#d2ff5e");
        self.bars(&Vec::from_iter(zombies(true)), [140.0, 12.0, 18.0], "#ff4a3d");
        if game.has_begun() {
            self.bars(
                &[(game.brain.at, share(game.brain.health, game.brain.full_health))],
                [92.0, 10.0, if game.twist() == Twist::Escort { 42.0 } else { 20.0 }],
                "#ff8fb3",
            );
        }
    }

    /// `shape` is a bar's width, its height, and how far it is below its owner's feet.
    fn bars(&self, bars: &[(Point, f64)], shape: [f64; 3], color: &str) {
        if bars.is_empty() {
            return;
        }
        let (context, [width, height, drop]) =
            (&self.layer.context, shape.map(|it| (it * self.camera.scale).ceil()));
        for (color, rim) in [(INK, self.ratio.round()), (color, 0.0)] {
            context.set_fill_style_str(color);
            for &(at, share) in bars {
                let ([x, y], filled) =
                    (self.camera.pixel(at), if rim > 0.0 { width } else { (width * share).ceil() });
                context.fill_rect(
                    (x - width / 2.0).round() - rim,
                    y.round() + drop - rim,
                    filled + 2.0 * rim,
                    height + 2.0 * rim,
                );
            }
        }
    }

    /// Writes above a place, keeping to the canvas.
    pub fn write(&self, text: &str, at: Point, height: f64, color: &str) {
        let (context, [x, y]) = (&self.layer.context, self.camera.pixel(at));
        let half = context.measure_text(text).map_or(0.0, |it| it.width()) / 2.0 + 4.0 * self.ratio;
        let x = x.min(self.camera.size[0] - half).max(half);
        let y = (y - height * self.camera.scale).max(1.4 * TEXT_SIZE * self.ratio);
        context.set_line_width(4.5 * self.ratio);
        context.set_stroke_style_str(INK);
        context.set_fill_style_str(color);
        let _ = (context.stroke_text(text, x, y), context.fill_text(text, x, y));
    }
}
