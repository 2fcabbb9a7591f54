//! Has bots that know more or fewer of the words play each game. Prints JSON for `./x bench guessing`.

#[path = "../tests/support/mod.rs"]
mod support;

use serde_json::{Value, json};
use shared::games::blocks::Ending;
use shared::quiz::WordGame;
use shared::run::{Session, TICKS_PER_SECOND};
use support::{campaign, words};

const SEEDS: u32 = 200;
const SEEDS_A_LEVEL: u32 = 30;
/// The per cent of the words that each bot knows. It guesses the rest.
const KNOWLEDGE: [u32; 3] = [0, 50, 100];

/// The means over some games.
fn means<G: WordGame>(
    game: &str,
    knows: u32,
    sessions: impl Iterator<Item = Session<G>>,
    is_won: fn(&G) -> bool,
) -> Value {
    let sessions = Vec::from_iter(sessions);
    let mean = |figure: &dyn Fn(&Session<G>) -> u32| {
        sessions.iter().map(|it| f64::from(figure(it))).sum::<f64>() / sessions.len() as f64
    };
    let minutes = mean(&|it| it.run().ticks) / f64::from(60 * TICKS_PER_SECOND);
    json!({
        "game": game,
        "knows": knows,
        "won": mean(&|it| 100 * u32::from(is_won(it.game()))),
        "score": mean(&|it| it.game().score()),
        "minutes": minutes,
        "answersAMinute": mean(&|it| it.game().answers().count()) / minutes,
    })
}

fn main() {
    let (levels, mut rows) = (campaign::levels(), Vec::new());
    for knows in KNOWLEDGE {
        let games = (0..SEEDS).map(|seed| words::link(knows, seed));
        rows.push(means("Word Link", knows, games, |it| it.answers().stars() > 1));
    }
    for knows in KNOWLEDGE {
        let games = (0..SEEDS).map(|seed| words::blocks(knows, seed));
        rows.push(means("Blocks", knows, games, |it| it.game().ending() == Some(Ending::Finished)));
    }
    for ground in levels[1..].chunk_by(|one, other| one.ground == other.ground) {
        for knows in KNOWLEDGE {
            let of_level =
                |level| (0..SEEDS_A_LEVEL).map(move |seed| words::garden(level, knows, seed));
            let name = format!("Garden, {:?}", ground[0].ground);
            rows.push(means(&name, knows, ground.iter().flat_map(of_level), |it| {
                it.game().has_won()
            }));
        }
    }
    println!("{}", json!(rows));
}
