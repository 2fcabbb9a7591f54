//! A puppet as part of the page.

use yew::prelude::*;

use super::rig::Cell;
use super::sheet::{CELL, COLUMNS, FEET};
use super::{Look, Puppets};

impl Puppets {
    /// A figure at rest, for the page. `window` is the part to show: its left, top, width and height from the feet.
    pub fn picture(&self, look: Look, window: [i32; 4]) -> Html {
        html! { <i class="puppet" style={self.picture_style(look, window)} /> }
    }

    /// Its parts are backgrounds, which take a fraction of the time to lay out that copies of their drawings would.
    pub fn picture_style(&self, look: Look, [left, top, width, height]: [i32; 4]) -> String {
        let Self { urls, rig, .. } = self;
        let layer = |(Cell { sheet, place }, _)| {
            let whole =
                [COLUMNS * CELL[0], rig.sheets[sheet].len() as u32 * CELL[1]].map(|it| it as i32);
            let corner = |axis: usize| {
                (place[axis] * CELL[axis]) as i32 + FEET[axis] as i32 + [left, top][axis]
            };
            let [x, y] = [0, 1].map(|axis| {
                format!("calc(100%*{}/{})", corner(axis), whole[axis] - [width, height][axis])
            });
            format!("url({}) {x} {y}/calc(100%*{}/{width}) auto no-repeat", urls[sheet], whole[0])
        };
        let mut layers = Vec::from_iter(
            rig.parts(look).filter_map(|it| rig.place(rig.body(look), it)).map(layer),
        );
        layers.reverse();
        format!("aspect-ratio:{width}/{height};background:{}", layers.join(","))
    }
}
