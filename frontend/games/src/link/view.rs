//! Draws the board. Only the cells that have changed are repainted, and the marks are DOM.

use engine::canvas::{Atlas, Layer, decimal, pixel_ratio};
use platform::{dom, settings};
use shared::games::link::{Board, Cell, Place};
use web_sys::{HtmlElement, HtmlImageElement};

use super::camera::{Camera, Point};
use super::tiles::{self, STONE};

/// A fall waits for its pair to burst, and then speeds up.
const FALL_WAIT_MS: f64 = 50.0;
const FALL_MS: f64 = 150.0;
const FLIGHT_MS: f64 = 420.0;

/// A tile or a stone on screen. Its places are in cells, across and then down.
#[derive(Clone, Copy)]
struct Sprite {
    picture: usize,
    at: Point,
    home: Point,
    /// Where it set out from, and when.
    journey: Option<(Point, f64)>,
}

/// How tiles go to new places.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Fall,
    Flight,
}

pub struct View {
    pub camera: Camera,
    /// The camera that the canvas was last drawn with.
    drawn_with: Option<Camera>,
    stage: HtmlElement,
    layer: Layer,
    faces: &'static HtmlImageElement,
    atlas: Option<(Atlas, Point)>,
    size: (i8, i8),
    /// Tiles by their ids, and then the stones.
    sprites: Vec<Option<Sprite>>,
    tiles: usize,
    /// Whether each cell needs repainting, row by row.
    dirty: Vec<bool>,
    is_still: bool,
    motion: Motion,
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
        let stones = stones.map(|at| Some(Sprite { picture: STONE, at, home: at, journey: None }));
        let mut view = Self {
            camera: Camera::default(),
            drawn_with: None,
            stage: stage.clone(),
            layer: Layer::find(stage, ".tiles"),
            faces,
            atlas: None,
            size: board.size(),
            sprites: std::iter::repeat_n(None, tiles).chain(stones).collect(),
            tiles,
            dirty: vec![false; board.places().count()],
            is_still: false,
            motion: Motion::Fall,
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
        let before = self.sprites[..self.tiles].to_vec();
        self.sprites[..self.tiles].fill(None);
        for (place, tile) in board.tiles() {
            let (id, home) = (usize::from(tile.id), point(place));
            self.sprites[id] = Some(match before[id] {
                Some(sprite) if sprite.home == home => sprite,
                Some(sprite) if self.glides => {
                    Sprite { home, journey: Some((sprite.at, now)), ..sprite }
                }
                _ => Sprite { picture: tile.kind.into(), at: home, home, journey: None },
            });
        }
        for (id, old) in before.into_iter().enumerate() {
            let [old, new] = [old, self.sprites[id]].map(|it| it.map(|it| it.at));
            if old != new {
                old.into_iter().chain(new).for_each(|at| self.soil(at));
            }
        }
        (self.motion, self.is_still) = (motion, false);
    }

    /// The place under a point of the window, if that is on the canvas, and then the place of the
    /// tile that is drawn there. They differ while tiles are moving.
    pub fn places_at(&self, client: Point) -> Option<[Place; 2]> {
        let is_inside = |it: &Point| {
            [0, 1].iter().all(|&axis| (0.0..self.camera.size[axis]).contains(&it[axis]))
        };
        let place = self.camera.place(Some(self.on_canvas(client)).filter(is_inside)?);
        let shown = self.sprites.iter().flatten().find(|it| it.at.map(f64::round) == point(place));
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
        } else if self.is_still {
            return;
        }
        self.is_still = !self.travel(now);
        self.paint(has_moved);
    }

    /// Moves the tiles on. Returns whether any has further to go.
    fn travel(&mut self, now: f64) -> bool {
        let mut is_moving = false;
        for id in 0..self.tiles {
            let Some(mut sprite @ Sprite { journey: Some((from, began)), .. }) = self.sprites[id]
            else {
                continue;
            };
            let (wait, length) = if self.motion == Motion::Fall {
                (FALL_WAIT_MS, FALL_MS)
            } else {
                (0.0, FLIGHT_MS)
            };
            let time = ((now - began - wait) / length).clamp(0.0, 1.0);
            let way = if self.motion == Motion::Fall {
                time * time
            } else {
                time * time * (3.0 - 2.0 * time)
            };
            let at = [0, 1]
                .map(|axis| sprite.home[axis] + (from[axis] - sprite.home[axis]) * (1.0 - way));
            if at != sprite.at {
                [sprite.at, at].into_iter().for_each(|at| self.soil(at));
            }
            (sprite.at, sprite.journey) = (at, sprite.journey.filter(|_| time < 1.0));
            (self.sprites[id], is_moving) = (Some(sprite), is_moving || time < 1.0);
        }
        is_moving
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
            if is_blank || self.covered(sprite.at).iter().any(|&index| self.dirty[index]) {
                let ([x, y], [right, bottom]) = (self.camera.corner(sprite.at), self.camera.size);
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
