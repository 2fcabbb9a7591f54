//! The ground, which has a canvas of its own and is painted only when it changes.

use std::f64::consts::TAU;

use engine::canvas::Layer;
use shared::games::garden::Ground;
use shared::rng::Rng;

use super::art::{Extra, Figure, Sprites};
use super::camera::Camera;

/// The side of a mown square, and the distance between two bushes, in pixels of the field.
const MOWN: f64 = 80.0;
const HEDGE: f64 = 96.0;
const WEEDS: [(Extra, u32); 4] =
    [(Extra::Tuft, 150), (Extra::Clover, 50), (Extra::Daisy, 26), (Extra::Pebbles, 10)];

/// The grass, its mown stripes, the ground beyond it and a grave's earth, by day and at dusk.
const COLORS: [[&str; 4]; 2] = [
    ["#6fbc4b", "#ffffff12", "#1f5c36", "#7d6a3c"],
    ["#3f8a4f", "#ffffff0d", "#123524", "#4d4a30"],
];

pub fn paint(
    layer: &Layer,
    camera: &Camera,
    sprites: &mut Sprites,
    ground: &Ground,
    is_dusk: bool,
) {
    let (context, [left, top, width, height]) = (&layer.context, camera.field);
    let ([grass, stripe, beyond, earth], scale) = (COLORS[usize::from(is_dusk)], camera.scale);
    context.set_fill_style_str(beyond);
    context.fill_rect(0.0, 0.0, camera.size[0], camera.size[1]);
    context.set_fill_style_str(grass);
    context.fill_rect(left, top, width, height);
    context.set_fill_style_str(stripe);
    let mown = MOWN * scale;
    for along in (0..8).map(|index| f64::from(2 * index) * mown) {
        context.fill_rect(left + along, top, mown.min(width - along).max(0.0), height);
        context.fill_rect(left, top + along, width, mown.min(height - along).max(0.0));
    }

    let mut rng = Rng::new(0);
    let mut share = || f64::from(rng.below(1000)) / 1000.0;
    for (weed, count) in WEEDS {
        for _ in 0..count {
            let at = [left + share() * width, top + share() * height];
            sprites.draw(layer, Figure::Weed.still().with(weed), 0.0, at);
        }
    }
    context.set_fill_style_str(earth);
    for [x, y] in ground.tombstones().iter().map(|&it| camera.pixel(it)) {
        // Faint blots on top of each other, which fray towards the edge.
        context.set_global_alpha(0.4);
        for _ in 0..12 {
            let reach = f64::from(ground.rules.grave_radius) * scale;
            context.begin_path();
            let _ = context.arc(
                x + (share() - 0.5) * reach,
                y + (share() - 0.5) * reach,
                reach * (0.25 + share() / 4.0),
                0.0,
                TAU,
            );
            context.fill();
        }
        context.set_global_alpha(1.0);
    }
    plant_hedge(layer, camera, sprites);
}

/// Fills all of the canvas around the field with bushes, from the back to the front.
fn plant_hedge(layer: &Layer, camera: &Camera, sprites: &mut Sprites) {
    let ([left, top, width, height], scale) = (camera.field, camera.scale);
    let (gap, row_gap, bush) = (HEDGE * scale, HEDGE * scale / 2.0, Figure::Bush.still());
    let mut row = |y: f64, from: f64, by: f64, is_odd: bool| {
        let mut x = from + if is_odd { by / 8.0 } else { 0.0 };
        while (-gap..camera.size[0] + gap).contains(&x) {
            sprites.draw(layer, bush.facing([if is_odd { -1.0 } else { 1.0 }, 0.0]), 0.0, [x, y]);
            x += by;
        }
    };
    let first = -(top / row_gap).ceil() as i32;
    for index in first..((camera.size[1] - top) / row_gap) as i32 + 3 {
        let (y, is_odd) = (top + f64::from(index) * row_gap, index % 2 != 0);
        if index <= 0 || y >= top + height + row_gap * 0.9 {
            row(y, if is_odd { -gap * 0.6 } else { 0.0 }, gap, is_odd);
        } else {
            row(y, left - gap * 0.55, -gap, is_odd);
            row(y, left + width + gap * 0.55, gap, is_odd);
        }
    }
}

/// Darkens all the ground where the brain may not go.
pub fn shade_forbidden(layer: &Layer, camera: &Camera, ground: &Ground) {
    let (context, [left, top, width, height]) = (&layer.context, camera.field);
    let [edge, radius] = [ground.rules.brain_to_edge, ground.rules.brain_to_tombstone]
        .map(|it| f64::from(it) * camera.scale);
    context.begin_path();
    context.rect(0.0, 0.0, camera.size[0], top + edge);
    context.rect(0.0, top + height - edge, camera.size[0], camera.size[1]);
    context.rect(0.0, 0.0, left + edge, camera.size[1]);
    context.rect(left + width - edge, 0.0, camera.size[0], camera.size[1]);
    for [x, y] in ground.tombstones().iter().map(|&it| camera.pixel(it)) {
        context.move_to(x + radius, y);
        let _ = context.arc(x, y, radius, 0.0, TAU);
    }
    context.set_fill_style_str("#2a0f3a80");
    context.fill();
}
