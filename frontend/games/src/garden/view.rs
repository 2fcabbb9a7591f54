//! Draws the field: the lawn on one canvas, and on another all that stands on it, from back to front.

use std::f64::consts::TAU;

use engine::canvas::{Layer, pixel_ratio};
use gloo::utils::document_element;
use platform::i18n::t;
use shared::games::garden::{Garden, Point, Stage};
use web_sys::HtmlElement;

use super::art::{Art, Figure, Sprites};
use super::camera::{Camera, Pixel};
use super::cast::{Actor, Cast};
use super::effects::Effects;
use super::lawn;
use super::tool::{Ghost, Tool};

const INK: &str = "#2f2140";
/// The size of words on the field, in CSS pixels.
const TEXT_SIZE: f64 = 15.0;

/// What is to be shown besides the game's own state.
pub struct Overlay<'a> {
    pub effects: &'a Effects,
    pub ghost: Option<Ghost>,
    /// Where the brain is while its place is being chosen.
    pub brain_cursor: Option<Point>,
}

pub struct View {
    pub camera: Camera,
    art: &'static Art,
    lawn: Layer,
    layer: Layer,
    /// The canvas's top left corner in the window, and its pixels to one of the window's.
    corner: Pixel,
    ratio: f64,
    /// How many tombstones the lawn shows, and whether it is shaded.
    painted: Option<(usize, bool)>,
    actors: Vec<Actor>,
    is_new: bool,
}

impl View {
    pub fn new(stage: &HtmlElement, art: &'static Art) -> Self {
        Self {
            camera: Camera::default(),
            art,
            lawn: Layer::find_opaque(stage, ".lawn"),
            layer: Layer::find(stage, ".cast"),
            corner: [0.0; 2],
            ratio: 1.0,
            painted: None,
            actors: Vec::new(),
            is_new: true,
        }
    }

    pub fn configure(&mut self) {
        let (width, height) = self.layer.resize_to_box();
        self.lawn.resize(width, height);
        let room = self.layer.canvas.get_bounding_client_rect();
        (self.corner, self.ratio) = ([room.left(), room.top()], pixel_ratio());
        (self.camera, self.painted) = (Camera::new([width, height].map(f64::from)), None);
        let context = &self.layer.context;
        context.set_font(&format!(
            "800 {}px ui-rounded, system-ui, sans-serif",
            (TEXT_SIZE * self.ratio) as u32
        ));
        context.set_text_align("center");
        context.set_line_join("round");
    }

    /// The place under a point of the window, if that is on the canvas.
    pub fn place(&self, point: Pixel) -> Option<Point> {
        let pixel = [0, 1].map(|axis| (point[axis] - self.corner[axis]) * self.ratio);
        (0..2)
            .all(|axis| (0.0..self.camera.size[axis]).contains(&pixel[axis]))
            .then(|| self.camera.place(pixel))
    }

    /// The canvas's lower edge in the window.
    pub fn bottom(&self) -> f64 {
        self.corner[1] + self.camera.size[1] / self.ratio
    }

    pub fn draw(&mut self, game: &Garden, overlay: &Overlay, now: f64) {
        let Overlay { effects, ghost, brain_cursor } = *overlay;
        let camera = self.camera;
        let kept = self.art.sprites.take().filter(|it| it.scale == camera.scale);
        let (is_cold, mut sprites) =
            (kept.is_none(), kept.unwrap_or_else(|| Sprites::new(&self.art.puppets, camera.scale)));
        let ground = (game.ground.tombstones().len(), brain_cursor.is_some());
        if self.painted.replace(ground) != Some(ground) {
            let is_dusk =
                document_element().get_attribute("data-theme").is_some_and(|it| it == "dark");
            lawn::paint(&self.lawn, &camera, &mut sprites, &game.ground, is_dusk);
            ground.1.then(|| lawn::shade_forbidden(&self.lawn, &camera, &game.ground));
        }

        let cast =
            Cast { game, camera: &camera, idle_ms: if effects.is_lively { now } else { 0.0 } };
        self.line_up(&cast, overlay, now);
        // A fight that is resumed would otherwise stutter through its first seconds.
        if is_cold && self.is_new && game.stage != Stage::Setup {
            self.actors.iter().for_each(|it| sprites.prepare(it.look));
        }
        self.is_new = false;
        self.layer.clear();
        ghost.inspect(|&it| self.draw_reach(game, it));
        for actor in &self.actors {
            sprites.draw(&self.layer, actor.look, actor.progress, actor.feet);
        }
        self.draw_health(game);
        if let Some(Ghost { tool, at, refusal }) = ghost {
            let look = match tool {
                Tool::Plant(kind) => Figure::of_plant(kind)
                    .still()
                    .facing(camera.step(game.ground.tombstones()[0] - at)),
                Tool::Shovel => Figure::Shovel.still(),
                Tool::Brain => cast.brain(at, false).look,
            };
            self.layer.context.set_global_alpha(if refusal.is_some() { 0.45 } else { 0.8 });
            sprites.draw(&self.layer, look, 0.0, camera.pixel(at));
            self.layer.context.set_global_alpha(1.0);
            refusal.inspect(|&why| self.write(&t(why), at, 76.0, "#fff"));
        }
        for (gain, progress) in effects.gains(now) {
            let lift =
                if effects.is_lively { 90.0 * progress * (1.0 - progress / 2.0) } else { 20.0 };
            self.write(&format!("+{}", gain.amount), gain.at, 20.0 + lift, "#ffe14d");
        }
        self.art.sprites.set(Some(sprites));
    }

    fn line_up(&mut self, cast: &Cast, overlay: &Overlay, now: f64) {
        let (game, actors) = (cast.game, &mut self.actors);
        actors.clear();
        if game.stage == Stage::Setup {
            actors.extend(overlay.brain_cursor.map(|at| cast.brain(at, false)));
        } else {
            let is_bitten = overlay.effects.is_brain_bitten(now);
            actors.extend((game.brain.health > 0).then(|| cast.brain(game.brain.at, is_bitten)));
        }
        actors.extend(overlay.effects.actors(cast.camera, now));
        cast.line_up(actors);
    }

    /// A shooter's range, and a ring under the tool.
    fn draw_reach(&self, game: &Garden, Ghost { tool, at, refusal }: Ghost) {
        let (context, [x, y]) = (&self.layer.context, self.camera.pixel(at));
        let range = if let Tool::Plant(kind) = tool { game.upgrades.range(kind) } else { 0 };
        context.set_stroke_style_str(if refusal.is_some() { "#ff5a4d" } else { "#ffffffd0" });
        context.set_line_width(2.0 * self.ratio);
        for [across, down] in
            [[range; 2], [30, 14]].map(|it| it.map(|it| f64::from(it) * self.camera.scale))
        {
            context.begin_path();
            let _ = context.ellipse(x, y, across, down, 0.0, 0.0, TAU);
            context.stroke();
        }
    }

    /// A bar under the brain, and under whatever is hurt.
    fn draw_health(&self, game: &Garden) {
        let share = |left: u32, whole: u32| f64::from(left) / f64::from(whole);
        let zombies =
            game.zombies.iter().map(|it| (it.at, share(it.health + it.armour, it.strength)));
        let plants =
            game.plants.iter().map(|it| (it.at, share(it.health, game.upgrades.health(it.kind))));
        self.draw_bars(
            &Vec::from_iter(zombies.filter(|it| it.1 < 1.0)),
            [34.0, 4.0, 9.0],
            "#ff7a66",
        );
        self.draw_bars(
            &Vec::from_iter(plants.filter(|it| it.1 < 1.0)),
            [34.0, 4.0, 10.0],
            "#d2ff5e",
        );
        if game.stage != Stage::Setup {
            self.draw_bars(
                &[(game.brain.at, share(game.brain.health, game.brain.full_health))],
                [92.0, 10.0, 20.0],
                "#ff8fb3",
            );
        }
    }

    /// `shape` is a bar's width, its height, and how far it is below its owner's feet.
    fn draw_bars(&self, bars: &[(Point, f64)], shape: [f64; 3], color: &str) {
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
    fn write(&self, text: &str, at: Point, height: f64, color: &str) {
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
