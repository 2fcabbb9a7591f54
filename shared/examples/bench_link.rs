//! Deals every built-in level of Link many times, and prints figures as JSON for `./x bench deals`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use serde_json::json;
use shared::games::link::{Board, Cell};
use shared::rng::Rng;
use support::link::{deal, levels, solves};

const DEALS: u32 = 10_000;

/// Its opening moves, and its equal neighbours.
fn ease(board: &Board) -> [f64; 2] {
    let is_beside =
        |[one, other]: [(i8, i8); 2]| one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1;
    let pairs: Vec<_> = board.pairs().map(|(pair, _)| pair).collect();
    [pairs.len(), pairs.into_iter().filter(|&it| is_beside(it)).count()].map(|it| it as f64)
}

/// The same tiles in the same places, in an order that is left to chance.
fn uniform(board: &Board, rng: &mut Rng) -> Board {
    let (mut mixed, mut tiles) = (board.clone(), Vec::from_iter(board.tiles().map(|it| it.1)));
    board.tiles().for_each(|(place, _)| mixed[place] = Cell::Tile(rng.take(&mut tiles)));
    mixed
}

fn main() {
    let (mut rng, mut figures) = (Rng::new(0), Vec::new());
    for level in levels() {
        let (mut ours, mut chance, mut failures, mut seconds) = ([0.0; 2], [0.0; 2], 0, 0.0);
        for seed in 0..DEALS {
            let began = Instant::now();
            let mut session = deal(&level, seed);
            seconds += began.elapsed().as_secs_f64();
            let board = session.game().board();
            for (sums, board) in [(&mut ours, board), (&mut chance, &uniform(board, &mut rng))] {
                sums.iter_mut().zip(ease(board)).for_each(|(sum, it)| *sum += it);
            }
            failures += u32::from(!solves(&mut session));
        }
        let (openings, neighbours) = (ours[0] / chance[0], ours[1] / chance[1]);
        let deal_ms = seconds * 1000.0 / f64::from(DEALS);
        figures.push(json!({ "deals": DEALS, "failures": failures, "openings": openings, "neighbours": neighbours, "dealMs": deal_ms }));
    }
    println!("{}", json!(figures));
}
