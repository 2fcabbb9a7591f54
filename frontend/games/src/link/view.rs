//! Keeps where the board and its tiles are on screen, and tells the painter of each change.

use engine::canvas::{decimal, pixel_ratio};
use js_sys::Float32Array;
use platform::{dom, json, settings};
use shared::games::link::{Board, Cell, Pair, Place};
use web_sys::HtmlElement;

use super::assets::Assets;
use super::camera::{Camera, Point};
use super::sprite::{Motion, Sprite};
use super::tiles::{self, STONE};
use super::trail::Trail;

pub struct View {
    pub camera: Camera,
    /// Whether effects are on.
    pub is_lively: bool,
    assets: &'static Assets,
    stage: HtmlElement,
    mat: HtmlElement,
    size: (i8, i8),
    /// Tiles by their ids, and then the stones.
    sprites: Vec<Option<Sprite>>,
    tiles: usize,
    /// How the tiles last set out, and when.
    journey: (Motion, f64),
    /// What the painter has: a camera, sprites for a size of cell, and marks.
    sent_camera: Option<Camera>,
    sent_cell: Option<Point>,
    sent_marks: Option<[Option<Place>; 4]>,
}

fn point((row, col): Place) -> Point {
    [col, row].map(f64::from)
}

impl View {
    /// `tiles` is how many were dealt.
    pub fn new(stage: &HtmlElement, assets: &'static Assets, board: &Board, tiles: usize) -> Self {
        let stones = board.places().filter(|&place| board[place] == Cell::Stone).map(point);
        let stones = stones.map(|home| Some(Sprite { picture: STONE, from: home, home }));
        let mut view = Self {
            camera: Camera::default(),
            is_lively: false,
            assets,
            stage: stage.clone(),
            mat: dom::find(stage, ".mat"),
            size: board.size(),
            sprites: std::iter::repeat_n(None, tiles).chain(stones).collect(),
            tiles,
            journey: (Motion::Jump, 0.0),
            sent_camera: None,
            sent_cell: None,
            sent_marks: None,
        };
        assets.painter.begin(dom::find(stage, ".tiles"));
        view.follow(board, Motion::Jump, 0.0);
        view
    }

    /// A large board keeps its place and its zoom.
    pub fn configure(&mut self) {
        let room = dom::find(&self.stage, ".fit").get_bounding_client_rect();
        let room = [room.width(), room.height()].map(|css| (css * pixel_ratio()).floor());
        let camera = Camera::new(room, self.size, pixel_ratio());
        let before = std::mem::replace(&mut self.camera, camera);
        self.camera.take_over(&before);
        for (name, pixels) in ["width", "height"].into_iter().zip(self.camera.size) {
            dom::set_style(&self.mat, name, &(decimal(pixels / pixel_ratio()) + "px"));
        }
        (self.sent_camera, self.is_lively) = (None, settings::effects());
    }

    fn way(&self, now: f64) -> f64 {
        self.journey.0.way(now - self.journey.1)
    }

    /// Sends each tile from where it is seen to where the board now has it.
    pub fn follow(&mut self, board: &Board, motion: Motion, now: f64) {
        let (before, way) = (self.sprites[..self.tiles].to_vec(), self.way(now));
        self.sprites[..self.tiles].fill(None);
        for (place, tile) in board.tiles() {
            let (id, home) = (usize::from(tile.id), point(place));
            let from = before[id].map_or(home, |it| it.at(way));
            self.sprites[id] = Some(Sprite { picture: tile.kind.into(), from, home });
        }
        let sprites = || self.sprites.iter().flatten();
        let glides = self.is_lively && sprites().any(|it| it.from != it.home);
        let motion = if glides { motion } else { Motion::Jump };
        let [sprites, ways] = [sprites().flat_map(Sprite::numbers).collect(), motion.ways()]
            .map(|it| Float32Array::from(&it[..]).into());
        let tiles = json::object(&[("sprites", sprites), ("ways", ways)]);
        self.assets.painter.set_object("tiles", &tiles);
        self.journey = (motion, now);
    }

    /// The place under a point of the window, if that is on the canvas, and then the place of the
    /// tile that is drawn there. They differ while tiles are moving.
    pub fn places_at(&self, client: Point, now: f64) -> Option<[Place; 2]> {
        let is_inside = |it: &Point| {
            [0, 1].iter().all(|&axis| (0.0..self.camera.size[axis]).contains(&it[axis]))
        };
        let (place, way) =
            (self.camera.place(Some(self.on_canvas(client)).filter(is_inside)?), self.way(now));
        let shown =
            self.sprites.iter().flatten().find(|it| it.at(way).map(f64::round) == point(place));
        Some([place, shown.map_or(place, |it| (it.home[1] as i8, it.home[0] as i8))])
    }

    pub fn on_canvas(&self, [x, y]: Point) -> Point {
        let canvas = self.mat.get_bounding_client_rect();
        [x - canvas.left(), y - canvas.top()].map(|css| css * pixel_ratio())
    }

    /// It takes the place of the last pair's.
    pub fn show_trail(&self, trail: Option<Trail>) {
        self.assets.painter.set("link", &trail);
    }

    /// Blinks two tiles that did not link.
    pub fn show_miss(&self, pair: Pair) {
        self.assets.painter.set("miss", &pair);
    }

    /// `marks` are the two tiles of a hint, the chosen tile, and the cursor.
    /// In the middle of a pinch the sprites are stretched, and not painted afresh at each size.
    pub fn draw(&mut self, marks: [Option<Place>; 4], is_pinching: bool) {
        let (painter, cell) = (&self.assets.painter, self.camera.cell());
        if self.sent_cell.is_none_or(|sent| sent != cell && !is_pinching) {
            self.sent_cell = Some(cell);
            painter.use_atlas(tiles::atlas(&self.assets.faces, cell));
        }
        if self.sent_camera.replace(self.camera) != Some(self.camera) {
            let [size, corner, cell] = [self.camera.size, self.camera.corner([0.0; 2]), cell]
                .map(|it| json::from_rust(&it));
            let ratio = pixel_ratio().into();
            let camera = [("size", size), ("corner", corner), ("cell", cell), ("ratio", ratio)];
            let camera = json::object(&camera);
            painter.set_object("camera", &camera);
            // Tests find the tiles by it.
            dom::set_attribute(&self.mat, "data-camera", &json::text(&camera));
        }
        if self.sent_marks.replace(marks) != Some(marks) {
            painter.set("marks", &marks);
        }
        painter.flush();
    }
}
