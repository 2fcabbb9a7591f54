//! Has the sensible bot play Garden's campaign. Prints JSON for `./x bench campaign`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::thread;

use serde_json::{Value, json};
use shared::games::garden::{Garden, GroundKind, Level, PlantKind, Stage, Twist};
use shared::run::TICKS_PER_SECOND;
use support::campaign::{begin, levels, play, play_until, suggested};

const SEEDS: u32 = 200;
/// A hand is judged against zombies that are this many per cent as tough as its level's.
const LADDER: [u32; 6] = [85, 110, 145, 190, 250, 330];

type Hand = Vec<PlantKind>;

/// Maps on two threads.
fn map<T: Sync, R: Send>(items: &[T], each: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let half = |first: usize| Vec::from_iter(items.iter().skip(first).step_by(2).map(&each));
    let (even, odd) = thread::scope(|scope| {
        let odd = scope.spawn(|| half(1));
        (half(0), odd.join().unwrap())
    });
    let mut halves = [even.into_iter(), odd.into_iter()];
    (0..items.len()).filter_map(|index| halves[index % 2].next()).collect()
}

fn percent_won(level: &Level, hand: &[PlantKind], seeds: u32) -> u32 {
    (0..seeds).filter(|&seed| play(level, hand, seed).has_won()).count() as u32 * 100 / seeds
}

/// How the level goes with the hand that it suggests.
fn balance(level: &Level) -> Value {
    let mut longest_wave = 0;
    let games = Vec::from_iter((0..SEEDS).map(|seed| {
        let (mut session, mut began) = (begin(level, &suggested(level), seed), 0);
        play_until(&mut session, |game| {
            began = if game.stage == Stage::Wave { began } else { game.elapsed };
            longest_wave = longest_wave.max(game.elapsed - began);
            false
        });
        session.game().clone()
    }));
    let percent = |is_meant: fn(&Garden) -> bool| {
        games.iter().filter(|it| is_meant(it)).count() as u32 * 100 / SEEDS
    };
    let mut ticks = Vec::from_iter(games.iter().filter(|it| it.has_won()).map(|it| it.elapsed));
    ticks.sort();
    let mut waves = Vec::from_iter(games.iter().map(Garden::waves_cleared));
    waves.sort();
    json!({
        "level": level.number,
        "won": percent(Garden::has_won),
        "threeStars": percent(|it| it.stars() == 3),
        "minutes": ticks.get(ticks.len() / 2).map(|&it| f64::from(it) / f64::from(60 * TICKS_PER_SECOND)),
        "waves": waves[waves.len() / 2],
        "longestWaveSeconds": longest_wave / TICKS_PER_SECOND,
    })
}

/// How many games a hand wins, over these seeds and the whole ladder.
fn strength(level: &Level, hand: &[PlantKind], seeds: std::ops::Range<u32>) -> usize {
    let rungs = LADDER.map(|it| Level { toughness: level.toughness * it / 100, ..level.clone() });
    seeds.map(|seed| rungs.iter().take_while(|it| play(it, hand, seed).has_won()).count()).sum()
}

/// Swaps one card at a time for as long as that helps. A few seeds pick the swaps worth trying, and
/// many others judge them. Cards that the bot then leaves unplanted are left out.
fn best_hand(level: &Level) -> Hand {
    let judge = |hand: &Hand| strength(level, hand, 100..130);
    let (mut best, mut most) = (suggested(level), judge(&suggested(level)));
    loop {
        let spare = || level.plants.iter().filter(|it| !best.contains(it));
        let swaps = |place| spare().map(move |&kind| (place, kind));
        let swapped = |(place, kind): (usize, PlantKind)| {
            [&best[..place], &[kind], &best[place + 1..]].concat()
        };
        let mut hands = Vec::from_iter((0..best.len()).flat_map(swaps).map(swapped));
        hands.sort_by_cached_key(|it| strength(level, it, 0..3));
        let judged = hands.into_iter().rev().take(6).map(|it| (judge(&it), it));
        let Some(better) = judged.max().filter(|it| it.0 > most) else { break };
        (most, best) = better;
    }
    let mut planted = Vec::new();
    play_until(&mut begin(level, &best, 0), |game| {
        planted.extend(game.plants.last().map(|it| it.kind).filter(|it| !planted.contains(it)));
        false
    });
    planted
}

fn main() {
    let levels = levels();
    let has_choice = |it: &&Level| it.number > 0 && it.twist != Twist::Belt && it.plants.len() > 6;
    let choices = Vec::from_iter(levels.iter().filter(has_choice));
    let hands = map(&choices, |level| best_hand(level));
    // The last ground offers every card that does not need water, so any hand can be taken there.
    let worst = |hand: &Hand| {
        let last_ground = choices.iter().filter(|it| it.ground == GroundKind::Crags);
        last_ground.map(|it| (percent_won(it, hand, 20), it.number)).min()
    };
    let figures = json!({
        "levels": map(&levels, balance),
        "hands": Vec::from_iter(choices.iter().zip(&hands).zip(map(&hands, worst)).map(|((level, hand), worst)| {
            json!({ "level": level.number, "hand": hand, "worst": worst })
        })),
    });
    println!("{figures}");
}
