//! Draws the field: the lawn on one canvas, and on another all that stands on it, from back to front.

use engine::canvas::{Backdrop, Layer, pixel_ratio};
use gloo::utils::document_element;
use platform::i18n::t;
use shared::games::garden::{Garden, Point, Spot};
use web_sys::HtmlElement;

use super::art::{Figure, Look, Move, Prop, Sprites};
use super::assets::Assets;
use super::camera::{Camera, Pixel};
use super::cast::{Actor, Cast};
use super::effects::Effects;
use super::marks::{Pen, TEXT_SIZE};
use super::tool::{Ghost, Tool};
use super::{lawn, rehearsal};

/// No character is shorter than this many CSS pixels.
const LEAST_HEIGHT: f64 = 44.0;
/// How far the watering can's button reaches from its corner, in CSS pixels.
const CAN_CORNER: f64 = 72.0;
/// How many frames of animation may be rendered in one frame of a fight, and while the game is held.
const ALLOWANCES: [u32; 2] = [1, 12];

/// What is to be shown besides the game's own state.
#[derive(Clone, Copy)]
pub struct Overlay<'a> {
    pub effects: &'a Effects,
    pub ghost: Option<Ghost>,
    /// Where the brain is while its place is being chosen.
    pub brain_cursor: Option<Point>,
    /// Where a finger points.
    pub hint: Option<Point>,
    pub has_art: bool,
    /// Whether the game's time stands still.
    pub is_held: bool,
}

/// All that the lawn's picture depends on.
#[derive(PartialEq)]
struct Painted {
    scale: f64,
    is_dusk: bool,
    tombstones: usize,
    is_shaded: bool,
    has_art: bool,
    lamps: Vec<(Point, i32)>,
}

pub struct View {
    pub camera: Camera,
    assets: &'static Assets,
    field: Spot,
    lawn: Backdrop,
    layer: Layer,
    /// The canvas's top left corner in the window, and its pixels to one of the window's.
    corner: Pixel,
    ratio: f64,
    is_dusk: bool,
    painted: Option<Painted>,
    actors: Vec<Actor>,
    /// The animations to render when there is time, and the number of cleared waves that they were listed after.
    rehearsal: (Vec<Look>, Option<u32>),
}

impl View {
    pub fn new(stage: &HtmlElement, assets: &'static Assets, game: &Garden) -> Self {
        Self {
            camera: Camera::default(),
            assets,
            field: game.rules.field,
            lawn: Backdrop::find(stage, ".lawn"),
            layer: Layer::find(stage, ".cast"),
            corner: [0.0; 2],
            ratio: 1.0,
            is_dusk: false,
            painted: None,
            actors: Vec::new(),
            rehearsal: Default::default(),
        }
    }

    pub fn configure(&mut self) {
        let (width, height) = self.layer.resize_to_box();
        if self.camera.size != [width, height].map(f64::from) {
            self.painted = None;
        }
        let room = self.layer.canvas.get_bounding_client_rect();
        (self.corner, self.ratio) = ([room.left(), room.top()], pixel_ratio());
        self.camera =
            Camera::new([width, height].map(f64::from), self.field, LEAST_HEIGHT * self.ratio);
        self.is_dusk =
            document_element().get_attribute("data-theme").is_some_and(|it| it == "dark");
        self.rehearsal.1 = None;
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

    /// Whether a place is in the corner that the watering can's button covers.
    pub fn is_under_can(&self, place: Point) -> bool {
        let pixel = self.camera.pixel(place);
        (0..2).all(|axis| self.camera.size[axis] - pixel[axis] < CAN_CORNER * self.ratio)
    }

    /// The canvas's lower edge in the window.
    pub fn bottom(&self) -> f64 {
        self.corner[1] + self.camera.size[1] / self.ratio
    }

    pub fn draw(&mut self, game: &Garden, overlay: Overlay, now: f64) {
        // The first frame's figures and tip may have changed how much room there is.
        let is_first = self.painted.is_none();
        if is_first {
            self.configure();
        }
        let (Overlay { effects, ghost, .. }, camera) = (overlay, self.camera);
        let kept = self.assets.sprites.take().filter(|it| it.scale == camera.scale);
        let mut sprites = kept.unwrap_or_else(|| Sprites::new(&self.assets.puppets, camera.scale));
        self.paint_lawn(game, overlay, &mut sprites);
        sprites.allowance = ALLOWANCES[usize::from(overlay.is_held)];

        let cast =
            Cast { game, camera: &camera, idle_ms: if effects.is_lively { now } else { 0.0 } };
        self.line_up(&cast, overlay, now);
        let pen = Pen { layer: &self.layer, camera: &camera, ratio: self.ratio };
        self.layer.clear();
        pen.ground(game);
        ghost.inspect(|&it| pen.reach(game, it));
        for actor in &self.actors {
            sprites.draw(&self.layer, actor.look, actor.progress, actor.feet);
        }
        effects.traces(now).for_each(|(trace, progress)| pen.trace(trace, progress));
        pen.warnings(game);
        pen.wind(game, effects.is_lively);
        pen.health(game);
        if let Some(Ghost { tool, at, refusal }) = ghost {
            let look = match tool {
                Tool::Plant(kind) => Figure::Plant(kind)
                    .still()
                    .facing(camera.step(game.ground.tombstones()[0] - at)),
                Tool::Shovel => Prop::Shovel.still(),
                Tool::Brain => cast.brain(at, false).look,
            };
            self.layer.context.set_global_alpha(if refusal.is_some() { 0.45 } else { 0.8 });
            sprites.draw(&self.layer, look, 0.0, camera.pixel(at));
            self.layer.context.set_global_alpha(1.0);
            refusal.inspect(|&why| pen.write(&t(why), at, 76.0, "#fff"));
        }
        if let Some([x, y]) = overlay.hint.map(|it| camera.pixel(it)) {
            let progress = (cast.idle_ms / 800.0).fract();
            sprites.draw(
                &self.layer,
                Prop::Finger.doing(Move::Point),
                progress,
                [x, y - 16.0 * camera.scale],
            );
        }
        for (label, progress) in effects.labels(now) {
            let lift =
                if effects.is_lively { 90.0 * progress * (1.0 - progress / 2.0) } else { 20.0 };
            pen.write(&label.text, label.at, 20.0 + lift, label.color);
        }
        // The frame that paints the lawn is long enough already.
        if overlay.has_art && !is_first {
            self.rehearse(game, overlay.is_held, &mut sprites);
        }
        self.assets.sprites.set(Some(sprites));
    }

    fn paint_lawn(&mut self, game: &Garden, overlay: Overlay, sprites: &mut Sprites) {
        let wanted = Painted {
            scale: self.camera.scale,
            is_dusk: self.is_dusk,
            tombstones: game.ground.tombstones().len(),
            is_shaded: overlay.brain_cursor.is_some(),
            has_art: overlay.has_art,
            lamps: game.lamps().collect(),
        };
        if self.painted.as_ref() != Some(&wanted) {
            let [width, height] = self.camera.size.map(|it| it as u32);
            let layer = Layer::offscreen(width, height);
            let pen = Pen { layer: &layer, camera: &self.camera, ratio: self.ratio };
            lawn::paint(&pen, sprites, game, self.is_dusk);
            wanted.is_shaded.then(|| lawn::shade_forbidden(&pen, &game.ground));
            self.lawn.show(layer);
            self.painted = Some(wanted);
        }
    }

    fn line_up(&mut self, cast: &Cast, overlay: Overlay, now: f64) {
        let (game, actors) = (cast.game, &mut self.actors);
        actors.clear();
        if game.has_begun() {
            let is_bitten = overlay.effects.is_brain_bitten(now);
            actors.extend((game.brain.health > 0).then(|| cast.brain(game.brain.at, is_bitten)));
        } else {
            actors.extend(overlay.brain_cursor.map(|at| cast.brain(at, false)));
        }
        actors.extend(overlay.effects.actors(cast.camera, now));
        cast.line_up(actors);
        actors.splice(0..0, cast.escort().into_iter().flatten());
    }

    /// Spends what is left of the allowance on animations that are on screen, and then on those to come.
    fn rehearse(&mut self, game: &Garden, is_held: bool, sprites: &mut Sprites) {
        let (looks, cleared) = &mut self.rehearsal;
        if cleared.replace(game.waves_cleared()) != Some(game.waves_cleared()) {
            *looks = rehearsal::looks(game);
        }
        if is_held && !self.actors.iter().all(|it| sprites.prepare(it.look)) {
            return;
        }
        // A fight has no time to spare.
        while (is_held || game.zombies.is_empty())
            && looks.pop_if(|it| sprites.prepare(*it)).is_some()
        {}
    }
}
