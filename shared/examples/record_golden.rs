//! Records the golden runs of the current rules versions: `cargo run --example record_golden`.
//!
//! A file that exists is left alone, because it is the proof that old runs still play the same.

#[path = "../tests/support/mod.rs"]
mod support;

use std::{error::Error, fs, path::Path};

use serde_json::json;
use shared::blocks::{self, Blocks};
use shared::garden::{self, Garden};
use shared::link::{self, Link};
use shared::rng::Rng;
use shared::run::{Game, Session};
use support::garden::Style;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    use blocks::Mode::{Marathon, Sprint, Ultra};
    for (name, mode, seed, pace) in
        [("marathon", Marathon, 1, 3), ("sprint", Sprint, u32::MAX, 7), ("ultra", Ultra, 2026, 3)]
    {
        record::<Blocks>(name, blocks::Config { mode }, seed, |session| {
            // Past the last level the bot lets go, so that gravity and lock delay end the game.
            if session.game().lines() < 160 {
                support::bot::place(session, pace);
            }
        })?;
    }
    // One level of each gravity, with every command. Each is lost with some tiles left to compare.
    for number in [24, 22, 21, 19, 23] {
        let (level, mut rng) = (support::link::levels().remove(number - 1), Rng::new(1));
        let name = link::Gravity::ALL[level.gravity as usize].1;
        record::<Link>(
            name,
            link::Config { level, ..link::Config::default() },
            number as u32,
            |session| {
                let helps = [link::Command::Hint, link::Command::Shuffle, link::Command::Undo];
                helps.get(rng.below(40) as usize).map(|&it| session.command(it));
                if session.game().pairs_left() > 4 {
                    support::link::clear_a_pair(session, 70, &mut rng);
                }
            },
        )?;
    }
    // A victory, a defeat, and a game that goes on after its victory, each with some digging.
    for (name, tombstones, seed) in [("victory", 2, 1), ("defeat", 3, 2), ("endless", 1, 3)] {
        let mut rng = Rng::new(seed);
        record::<Garden>(name, garden::Config::default(), seed, |session| {
            use garden::Command::{Brain, CallWave, Dig, GoOn, Tombstones};
            session.command(Tombstones(tombstones));
            session.command(Brain(session.game().brain.at.spot()));
            if let (4000, Some(plant)) = (session.game().elapsed, session.game().plants.first()) {
                session.command(Dig(plant.at.spot()));
            }
            support::garden::act(Style::Sensible, session, &mut rng);
            if name == "endless" {
                session.command(CallWave);
                session.command(GoOn);
            }
        })?;
    }
    Ok(())
}

/// `play` gets a turn at the start, and after each tick.
fn record<G: Game>(
    name: &str,
    config: G::Config,
    seed: u32,
    mut play: impl FnMut(&mut Session<G>),
) -> Outcome {
    let name = format!("{}-{}-{name}", G::NAME, G::RULES);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.json"));
    if path.exists() {
        return Ok(());
    }
    let mut session = Session::<G>::new(name, config, seed)?;
    play(&mut session);
    while !session.is_over() {
        session.tick();
        play(&mut session);
    }
    let golden = json!({ "run": session.run(), "state": support::state(&session) });
    fs::write(&path, format!("{golden:#}\n"))?;
    println!("wrote {}", path.display());
    Ok(())
}
