//! A puppet as part of the page.

use yew::prelude::*;

use super::sheet::{CELL, FEET};
use super::{Look, Puppets};

impl Puppets {
    /// A figure at rest, for the page. `window` is the part to show: its left, top, width and height from the feet.
    ///
    /// Its parts are backgrounds, which take a fraction of the time to lay out that copies of their drawings would.
    pub fn picture(&self, look: Look, [left, top, width, height]: [i32; 4]) -> Html {
        let Self { parts: sheet, parts_url: sheet_url, rig } = self;
        let (whole, window) =
            ([sheet.width(), sheet.height()].map(|it| it as i32), [width, height]);
        let layer = |(cell, _): ([u32; 2], _)| {
            let corner = |axis: usize| {
                (cell[axis] * CELL[axis]) as i32 + FEET[axis] as i32 + [left, top][axis]
            };
            let [x, y] = [0, 1]
                .map(|axis| format!("calc(100%*{}/{})", corner(axis), whole[axis] - window[axis]));
            format!("url({sheet_url}) {x} {y}/calc(100%*{}/{width}) auto no-repeat", whole[0])
        };
        let mut layers = Vec::from_iter(
            rig.parts(look).filter_map(|it| rig.place(rig.body(look), it)).map(layer),
        );
        layers.reverse();
        let style = format!("aspect-ratio:{width}/{height};background:{}", layers.join(","));
        html! { <i class="puppet" {style} /> }
    }
}
