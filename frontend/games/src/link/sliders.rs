//! Tiles that fall the same way share a small canvas, which the browser slides home with no script.

use engine::canvas::{Atlas, Layer, pixel_ratio};
use platform::dom;
use web_sys::HtmlElement;

use super::camera::Point;
use super::sprite::{FALL, Sprite};

pub const COUNT: usize = 4;

pub struct Sliders([Layer; COUNT]);

/// The tiles that have the same way to go, and the first and last cells of the box around their homes.
struct Load {
    offset: Point,
    first: Point,
    last: Point,
}

impl Sliders {
    pub fn new(stage: &HtmlElement) -> Self {
        let find = |index| Layer::find(stage, &format!(".slider:nth-child({})", index + 1));
        Self(std::array::from_fn(find))
    }

    pub fn clear(&self) {
        self.0.iter().for_each(|it| it.canvas.set_hidden(true));
    }

    /// Takes all the tiles that set out at `began`, or none if they go too many ways. Returns whether it took them.
    pub fn carry(&self, tiles: &[Sprite], began: f64, atlas: &Atlas, cell: Point) -> bool {
        let mut loads: Vec<Load> = Vec::new();
        for tile in tiles {
            let (offset, home) = (tile.offset(began), tile.home);
            if let Some(load) = loads.iter_mut().find(|it| it.offset == offset) {
                load.first = [0, 1].map(|axis| load.first[axis].min(home[axis]));
                load.last = [0, 1].map(|axis| load.last[axis].max(home[axis]));
            } else if loads.len() < COUNT {
                loads.push(Load { offset, first: home, last: home });
            } else {
                return false;
            }
        }
        for (Load { offset, first, last }, layer) in loads.into_iter().zip(&self.0) {
            let [cols, rows] = [0, 1].map(|axis| (last[axis] - first[axis]) as u32 + 1);
            layer.resize(cols * cell[0] as u32, rows * cell[1] as u32);
            for tile in tiles.iter().filter(|it| it.offset(began) == offset) {
                let [x, y] = [0, 1].map(|axis| (tile.home[axis] - first[axis]) * cell[axis]);
                atlas.draw(layer, tile.picture, x, y);
            }
            let [col, row] = first.map(|it| it as u32);
            let place = format!("--col:{col};--row:{row};--cols:{cols};--rows:{rows}");
            dom::set_attribute(&layer.canvas, "style", &place);
            layer.canvas.set_hidden(false);
            let [x, y] = [0, 1].map(|axis| (offset[axis] * cell[axis] / pixel_ratio()) as i32);
            let start = format!("translate({x}px,{y}px)");
            dom::animate(&layer.canvas, "transform", [&start, "none"], FALL);
        }
        true
    }
}
