//! The ground, which has a canvas of its own and is painted only when it changes.

use std::f64::consts::TAU;

use shared::games::garden::{Circle, Garden, Ground, GroundKind, Heading, Level, Point, Twist};
use shared::rng::Rng;

use super::art::{Extra, Prop, Sprites};
use super::marks::Pen;

/// The side of a mown square in pixels of the field, and the distance between two bushes in those of a puppet.
const MOWN: i32 = 80;
const HEDGE: f64 = 96.0;
/// The length of a step along the zombies' worn path.
const STRIDE: i32 = 16;

/// What a ground looks like.
struct Scenery {
    /// The grass, its mown stripes, the ground beyond it and bare earth, by day and at dusk.
    colors: [[&'static str; 4]; 2],
    weeds: [(Extra, u32); 3],
    hedge: Prop,
}

/// By [`GroundKind`].
const SCENERIES: [Scenery; 4] = [
    Scenery {
        colors: [
            ["#6fbc4b", "#ffffff12", "#1f5c36", "#7d6a3c"],
            ["#3f8a4f", "#ffffff0d", "#123524", "#4d4a30"],
        ],
        weeds: [(Extra::Tuft, 130), (Extra::Clover, 45), (Extra::Daisy, 22)],
        hedge: Prop::Bush,
    },
    Scenery {
        colors: [
            ["#6cc27f", "#ffffff08", "#1f6a4c", "#8a7a4c"],
            ["#3f9068", "#ffffff06", "#12402e", "#565236"],
        ],
        weeds: [(Extra::Tuft, 110), (Extra::Clover, 60), (Extra::Pebbles, 12)],
        hedge: Prop::Reeds,
    },
    Scenery {
        colors: [["#29506a", "#ffffff06", "#142c3c", "#1c2c44"]; 2],
        weeds: [(Extra::Tuft, 120), (Extra::Clover, 20), (Extra::Apple, 14)],
        hedge: Prop::Tree,
    },
    Scenery {
        colors: [
            ["#c9b87c", "#ffffff0a", "#6a5748", "#94784c"],
            ["#8f845e", "#ffffff06", "#443830", "#5f5038"],
        ],
        weeds: [(Extra::Tuft, 60), (Extra::Heather, 40), (Extra::Pebbles, 36)],
        hedge: Prop::Crag,
    },
];

pub fn paint(pen: &Pen, sprites: &mut Sprites, game: &Garden, is_dusk: bool) {
    let (Pen { layer, camera, .. }, scenery) = (pen, &SCENERIES[game.ground_kind() as usize]);
    let (context, [left, top, width, height]) = (&layer.context, camera.field);
    let [grass, stripe, beyond, earth] = scenery.colors[usize::from(is_dusk)];
    context.set_fill_style_str(beyond);
    context.fill_rect(0.0, 0.0, camera.size[0], camera.size[1]);
    context.set_fill_style_str(grass);
    context.fill_rect(left, top, width, height);
    context.set_fill_style_str(stripe);
    let [across, down] = camera.radii(MOWN);
    for [x, y] in (0..8).map(|index| camera.radii(2 * index * MOWN)) {
        context.fill_rect(left + x, top, across.min(width - x).max(0.0), height);
        context.fill_rect(left, top + y, width, down.min(height - y).max(0.0));
    }

    let mut rng = Rng::new(0);
    for (weed, count) in scenery.weeds {
        for _ in 0..count {
            let at = game.rules.field.map(|size| rng.below(size as u32) as i16).into();
            sprites.draw(layer, Prop::Weed.still().with(weed), 0.0, camera.pixel(at));
        }
    }
    for &tombstone in game.ground.tombstones() {
        blot(pen, tombstone, [game.rules.grave_radius * 3 / 4, 60], earth, &mut rng);
    }
    if let Some(level) = &game.level {
        paint_paths(pen, game, level, earth, &mut rng);
        paint_ponds(pen, sprites, &level.ponds, &mut rng);
    }
    plant_hedge(pen, sprites, scenery.hedge);
    game.level.iter().flat_map(|it| &it.rocks).for_each(|&rock| paint_rock(pen, rock, &mut rng));
    let glow = if game.ground_kind() == GroundKind::Orchard { "#ffe9a022" } else { "#fff3c00e" };
    for (at, radius) in game.lamps() {
        pen.disc(at, radius, glow);
        pen.disc(at, radius * 9 / 10, glow);
    }
}

/// `count` faint spots within `reach` of a place, which make a patch that frays towards its edge.
fn blot(pen: &Pen, at: Point, [reach, count]: [i32; 2], color: &str, rng: &mut Rng) {
    pen.layer.context.set_global_alpha(0.2);
    for _ in 0..count {
        let away = Heading(rng.below(16) as u8).step().stretched(rng.below(reach as u32) as i32);
        pen.disc(at + away, 9 + rng.below(reach as u32 / 4) as i32, color);
    }
    pen.layer.context.set_global_alpha(1.0);
}

/// The tortoise's route, or else the way that zombies walk from each tombstone.
fn paint_paths(pen: &Pen, game: &Garden, level: &Level, earth: &str, rng: &mut Rng) {
    let mut wear = |from: Point, to: Point, color, is_walked: bool| {
        let step = |&at: &Point| {
            let way = if is_walked { game.ground.way(at, to) } else { to } - at;
            (!at.is_within(STRIDE, to)).then(|| at + way.stretched(STRIDE))
        };
        std::iter::successors(Some(from), step)
            .take(200)
            .for_each(|at| blot(pen, at, [20, 3], color, rng));
    };
    if level.twist == Twist::Escort {
        level.route.windows(2).for_each(|leg| wear(leg[0].into(), leg[1].into(), "#fff3c9", false));
    } else {
        game.ground.tombstones().iter().for_each(|&it| wear(it, game.brain.at, earth, true));
    }
}

fn paint_ponds(pen: &Pen, sprites: &mut Sprites, ponds: &[Circle], rng: &mut Rng) {
    for (rim, color) in [(11, "#dcc98c"), (2, "#3a94d0"), (-5, "#62bdec"), (-34, "#56b0e6")] {
        ponds.iter().for_each(|&[x, y, radius]| {
            pen.disc([x, y].into(), (i32::from(radius) + rim).max(0), color)
        });
    }
    for &[x, y, radius] in ponds.iter().flat_map(|it| [it; 4]) {
        let away =
            Heading(rng.below(16) as u8).step().stretched(rng.below(radius as u32 * 4 / 5) as i32);
        let at = pen.camera.pixel(Point::from([x, y]) + away);
        sprites.draw(pen.layer, Prop::Weed.still().with(Extra::Lily), 0.0, at);
    }
}

/// A rough slab: its shadow, its side, and its lit top.
fn paint_rock(pen: &Pen, [x, y, radius]: Circle, rng: &mut Rng) {
    let corner = |turn: u8| {
        Heading(2 * turn + rng.below(2) as u8)
            .step()
            .stretched(i32::from(radius) + 6 - rng.below(9) as i32)
    };
    let (corners, [x, y]) = (Vec::from_iter((0..8).map(corner)), pen.camera.pixel([x, y].into()));
    let context = &pen.layer.context;
    for (size, drop, color) in [
        (1.04, 8.0, "#2f214038"),
        (1.0, 0.0, "#6f6470"),
        (0.9, -9.0, "#9a8f96"),
        (0.55, -15.0, "#b3a9ac"),
    ] {
        context.begin_path();
        for [across, down] in corners.iter().map(|&it| pen.camera.step(it)) {
            context.line_to(x + across * size, y + down * size + drop * pen.camera.scale);
        }
        context.set_fill_style_str(color);
        context.fill();
    }
}

/// Fills all of the canvas around the field with bushes, from the back to the front.
fn plant_hedge(Pen { layer, camera, .. }: &Pen, sprites: &mut Sprites, bush: Prop) {
    let ([left, top, width, height], scale) = (camera.field, camera.scale);
    let (gap, row_gap, bush) = (HEDGE * scale, HEDGE * scale / 2.0, bush.still());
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
pub fn shade_forbidden(Pen { layer, camera, .. }: &Pen, ground: &Ground) {
    let (context, [left, top, width, height]) = (&layer.context, camera.field);
    let [edge, radius] =
        [ground.rules.brain_to_edge, ground.rules.brain_to_tombstone].map(|it| camera.radii(it));
    context.begin_path();
    context.rect(0.0, 0.0, camera.size[0], top + edge[1]);
    context.rect(0.0, top + height - edge[1], camera.size[0], camera.size[1]);
    context.rect(0.0, 0.0, left + edge[0], camera.size[1]);
    context.rect(left + width - edge[0], 0.0, camera.size[0], camera.size[1]);
    for [x, y] in ground.tombstones().iter().map(|&it| camera.pixel(it)) {
        context.move_to(x + radius[0], y);
        let _ = context.ellipse(x, y, radius[0], radius[1], 0.0, 0.0, TAU);
    }
    context.set_fill_style_str("#2a0f3a80");
    context.fill();
}
