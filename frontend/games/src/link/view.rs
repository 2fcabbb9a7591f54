//! Draws the board. Only the cells that have changed are repainted, and the marks are DOM.

use engine::canvas::{Atlas, Layer, decimal, pixel_ratio};
use platform::{dom, settings};
use shared::games::link::{Board, Cell, Place};
use web_sys::{HtmlElement, HtmlImageElement};

use super::camera::{Camera, Point};
use super::sliders::Sliders;
use super::sprite::{Journey, Motion, Sprite};
use super::tiles::{self, STONE};

/// What the tiles are doing.
#[derive(Clone, Copy, PartialEq)]
enum Traffic {
    Still,
    /// They have new places, and have not been drawn since.
    SettingOut,
    /// Those on their way are painted again in each frame.
    Painted,
    /// Those on their way are on the sliders.
    Carried,
}

pub struct View {
    pub camera: Camera,
    /// The camera that the canvas was last drawn with.
    drawn_with: Option<Camera>,
    stage: HtmlElement,
    layer: Layer,
    sliders: Sliders,
    faces: &'static HtmlImageElement,
    atlas: Option<(Atlas, Point)>,
    size: (i8, i8),
    /// Tiles by their ids, and then the stones.
    sprites: Vec<Option<Sprite>>,
    tiles: usize,
    /// Whether each cell needs repainting, row by row.
    dirty: Vec<bool>,
    traffic: Traffic,
    glides: bool,
    marks: [(HtmlElement, Option<Option<Place>>); 4],
}

fn point((row, col): Place) -> Point {
    [col, row].map(f64::from)
}

impl View {
    /// `tiles` is how many were dealt.
    pub fn new(
        stage: &HtmlElement,
        faces: &'static HtmlImageElement,
        board: &Board,
        tiles: usize,
    ) -> Self {
        let stones = board.places().filter(|&place| board[place] == Cell::Stone).map(point);
        let stones = stones.map(|at| Some(Sprite::new(STONE, at)));
        let mut view = Self {
            camera: Camera::default(),
            drawn_with: None,
            stage: stage.clone(),
            layer: Layer::find(stage, ".tiles"),
            sliders: Sliders::new(stage),
            faces,
            atlas: None,
            size: board.size(),
            sprites: std::iter::repeat_n(None, tiles).chain(stones).collect(),
            tiles,
            dirty: vec![false; board.places().count()],
            traffic: Traffic::Still,
            glides: false,
            marks: [".first", ".second", ".chosen", ".cursor"]
                .map(|it| (dom::find(stage, it), None)),
        };
        view.follow(board, Motion::Fall, 0.0);
        view
    }

    /// A large board keeps its place and its zoom.
    pub fn configure(&mut self) {
        let room = dom::find(&self.stage, ".fit").get_bounding_client_rect();
        let room = [room.width(), room.height()].map(|css| (css * pixel_ratio()).floor());
        let before =
            std::mem::replace(&mut self.camera, Camera::new(room, self.size, pixel_ratio()));
        self.camera.take_over(&before);
        let [width, height] = self.camera.size;
        self.layer.resize(width as u32, height as u32);
        self.set_lengths(".mat", [("width", width), ("height", height)]);
        (self.drawn_with, self.glides) = (None, settings::effects());
    }

    /// Sends each tile to where the board now has it.
    pub fn follow(&mut self, board: &Board, motion: Motion, now: f64) {
        let mut before = self.sprites[..self.tiles].to_vec();
        self.sprites[..self.tiles].fill(None);
        for (place, tile) in board.tiles() {
            let (id, home) = (usize::from(tile.id), point(place));
            let new = Sprite::new(tile.kind.into(), home);
            let old = before[id].take().unwrap_or(new);
            let from = old.seen(now);
            let journey =
                (self.glides && from != home).then_some(Journey { from, began: now, motion });
            self.sprites[id] = Some(Sprite { home, journey, ..old });
        }
        before.into_iter().flatten().filter_map(|gone| gone.drawn).for_each(|at| self.soil(at));
        self.traffic = Traffic::SettingOut;
    }

    /// Whether the next frame would differ from the last.
    pub fn needs_frames(&self) -> bool {
        matches!(self.traffic, Traffic::SettingOut | Traffic::Painted)
    }

    /// The place under a point of the window, if that is on the canvas, and then the place of the
    /// tile that is drawn there. They differ while tiles are moving.
    pub fn places_at(&self, client: Point, now: f64) -> Option<[Place; 2]> {
        let is_inside = |it: &Point| {
            [0, 1].iter().all(|&axis| (0.0..self.camera.size[axis]).contains(&it[axis]))
        };
        let place = self.camera.place(Some(self.on_canvas(client)).filter(is_inside)?);
        let shown =
            self.sprites.iter().flatten().find(|it| it.seen(now).map(f64::round) == point(place));
        Some([place, shown.map_or(place, |it| (it.home[1] as i8, it.home[0] as i8))])
    }

    pub fn on_canvas(&self, [x, y]: Point) -> Point {
        let canvas = self.layer.canvas.get_bounding_client_rect();
        [x - canvas.left(), y - canvas.top()].map(|css| css * pixel_ratio())
    }

    /// The two tiles of a hint, the chosen tile, and the cursor.
    pub fn mark(&mut self, places: [Option<Place>; 4]) {
        for ((element, shown), place) in self.marks.iter_mut().zip(places) {
            if shown.replace(place) != Some(place) {
                // Out of the way and not hidden, so that nothing has to be painted.
                let [x, y] =
                    place.map_or([-9900; 2], |(row, col)| [col, row].map(|it| i32::from(it) * 100));
                dom::set_style(element, "transform", &format!("translate({x}%,{y}%)"));
            }
        }
    }

    /// In the middle of a pinch the sprites are stretched, and not painted afresh at each size.
    pub fn draw(&mut self, now: f64, is_pinching: bool) {
        let cell = self.camera.cell();
        if self.atlas.as_ref().is_none_or(|&(_, size)| size != cell && !is_pinching) {
            (self.atlas, self.drawn_with) = (Some((tiles::atlas(self.faces, cell), cell)), None);
        }
        let has_moved = self.drawn_with.replace(self.camera) != Some(self.camera);
        if has_moved {
            let [left, top] = self.camera.corner([0.0; 2]);
            self.set_lengths(".plane", [("left", left), ("top", top)]);
            self.set_lengths(".plane", [("--width", cell[0]), ("--height", cell[1])]);
            self.layer.clear();
        } else if self.traffic == Traffic::Still {
            return;
        }
        let travellers = self.sprites.iter().flatten().filter(|it| it.journey.is_some());
        let travellers = Vec::from_iter(travellers.copied());
        // They all set out together.
        let journey = travellers.first().and_then(|it| it.journey).filter(|it| it.way(now) < 1.0);
        if self.traffic == Traffic::Carried && journey.is_some() && !has_moved {
            return;
        }
        self.sliders.clear();
        // A board that zooms would need sliders far larger than the screen.
        let may_carry = self.traffic == Traffic::SettingOut && !self.camera.can_zoom();
        let carry = |Journey { began, motion, .. }| {
            let atlas = self.atlas.as_ref().filter(|_| may_carry && motion == Motion::Fall);
            atlas.is_some_and(|(atlas, _)| self.sliders.carry(&travellers, began, atlas, cell))
        };
        self.traffic = match journey.map(carry) {
            None => Traffic::Still,
            Some(true) => Traffic::Carried,
            Some(false) => Traffic::Painted,
        };
        self.travel(now);
        self.paint(has_moved);
    }

    /// Notes where each sprite now belongs on the canvas.
    fn travel(&mut self, now: f64) {
        for id in 0..self.sprites.len() {
            let Some(sprite) = &mut self.sprites[id] else { continue };
            sprite.journey = sprite.journey.filter(|_| self.traffic != Traffic::Still);
            let is_carried = self.traffic == Traffic::Carried && sprite.journey.is_some();
            let new = (!is_carried).then(|| sprite.at(now));
            let old = std::mem::replace(&mut sprite.drawn, new);
            if old != new {
                old.into_iter().chain(new).for_each(|at| self.soil(at));
            }
        }
    }

    /// The indices of the cells that a sprite touches.
    fn covered(&self, [x, y]: Point) -> [usize; 4] {
        let [left, right, top, bottom] =
            [x.floor(), x.ceil(), y.floor(), y.ceil()].map(|it| it as usize);
        [(top, left), (top, right), (bottom, left), (bottom, right)]
            .map(|(row, col)| row * self.size.1 as usize + col)
    }

    fn soil(&mut self, at: Point) {
        self.covered(at).into_iter().for_each(|index| self.dirty[index] = true);
    }

    fn paint(&mut self, is_blank: bool) {
        let Some((atlas, _)) = &self.atlas else { return };
        let ([width, height], columns) = (self.camera.cell(), self.size.1 as usize);
        for index in (0..self.dirty.len()).filter(|&index| self.dirty[index] && !is_blank) {
            let [x, y] = self.camera.corner([index % columns, index / columns].map(|it| it as f64));
            self.layer.context.clear_rect(x, y, width, height);
        }
        for sprite in self.sprites.iter().flatten() {
            let Some(at) = sprite.drawn else { continue };
            if is_blank || self.covered(at).iter().any(|&index| self.dirty[index]) {
                let ([x, y], [right, bottom]) = (self.camera.corner(at), self.camera.size);
                if x > -width && y > -height && x < right && y < bottom {
                    atlas.stretch(&self.layer, sprite.picture, [x, y, width, height]);
                }
            }
        }
        self.dirty.fill(false);
    }

    fn set_lengths(&self, selector: &str, lengths: [(&str, f64); 2]) {
        let element = dom::find(&self.stage, selector);
        for (name, pixels) in lengths {
            dom::set_style(&element, name, &(decimal(pixels / pixel_ratio()) + "px"));
        }
    }
}
