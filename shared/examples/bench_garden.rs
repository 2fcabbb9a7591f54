//! Has each bot play Garden on many seeds, and times the rules. Prints JSON for `./x bench balance`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::Instant;

use serde_json::{Value, json};
use shared::games::garden::{Garden, Stage};
use shared::run::{Game, Session, TICKS_PER_SECOND};
use support::garden::{Style, play, scene};

const SEEDS: u32 = 200;

fn balance(style: Style, tombstones: u8) -> Value {
    let games = Vec::from_iter((0..SEEDS).map(|seed| play(style, tombstones, seed).game().clone()));
    let wins = || games.iter().filter(|it| it.stage == Stage::Victory);
    let minutes = || wins().map(|it| f64::from(it.elapsed) / f64::from(60 * TICKS_PER_SECOND));
    json!({
        "style": format!("{style:?}"),
        "tombstones": tombstones,
        "won": 100.0 * wins().count() as f64 / f64::from(SEEDS),
        "lastWave": games.iter().map(|it| it.wave).max(),
        "minutes": [minutes().reduce(f64::min), minutes().reduce(f64::max)],
    })
}

/// Over the second that follows, at best.
fn microseconds_a_tick(session: &Session<Garden>) -> f64 {
    let time = |_| {
        let (mut game, mut events, began) = (session.game().clone(), Vec::new(), Instant::now());
        (0..TICKS_PER_SECOND).for_each(|_| game.tick(black_box(&mut events)));
        began.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS_PER_SECOND)
    };
    (0..200).map(time).fold(f64::MAX, f64::min)
}

fn main() {
    use Style::*;
    let bots = [
        (Idle, 1),
        (Walls, 1),
        (Decoys, 1),
        (NoSunflowers, 2),
        (Sensible, 1),
        (Sensible, 2),
        (Sensible, 3),
    ];
    let figures = json!({
        "bots": bots.map(|(style, tombstones)| balance(style, tombstones)),
        "tickMicroseconds": ([20, 200].map(|zombies| microseconds_a_tick(&scene(zombies, 25)))),
    });
    println!("{figures}");
}
