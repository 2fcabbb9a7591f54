//! Plays each game for ten minutes or so, and times its replay. Prints JSON for `./x bench replays`.

#[path = "../tests/support/mod.rs"]
mod support;

use std::time::Instant;

use serde_json::{Value, json};
use shared::games::blocks::{self, Blocks};
use shared::games::link::{self, Link};
use shared::rng::Rng;
use shared::run::{Game, Replay, Session, TICKS_PER_SECOND, ticks};

const TEN_MINUTES: u32 = ticks(600_000);

fn measure<G: Game>(mut session: Session<G>, mut turn: impl FnMut(&mut Session<G>)) -> Value {
    while !session.is_over() {
        turn(&mut session);
        session.tick();
        while session.next_event().is_some() {}
    }
    let (run, began) = (session.run(), Instant::now());
    for _ in 0..20 {
        assert!(Replay::<G>::new(run.clone()).unwrap().finish().unwrap().is_over());
    }
    let seconds = f64::from(run.ticks) / f64::from(TICKS_PER_SECOND);
    json!({ "run": run, "speed": 20.0 * seconds / began.elapsed().as_secs_f64() })
}

fn main() {
    // A piece a second, and a busy left hand as well: about fourteen inputs a second in all.
    let mut rng = Rng::new(1);
    let blocks = measure(
        Session::<Blocks>::new("blocks".into(), blocks::Config::default(), 1).unwrap(),
        |session| {
            if session.run().ticks < TEN_MINUTES {
                for _ in 0..5 {
                    for command in [blocks::Command::Left, blocks::Command::Right] {
                        (0..1 + rng.below(5)).for_each(|_| session.tick());
                        session.command(command);
                    }
                }
                support::bot::place(session, 20 + rng.below(15));
            }
        },
    );
    let level = link::Level {
        rows: 24,
        cols: 24,
        symbol_types: 36,
        gravity: link::Gravity::Centre,
        ..link::Level::default()
    };
    let link = measure::<Link>(support::link::deal(&level, 1), |session| {
        support::link::clear_a_pair(session, 95 + rng.below(60), &mut rng)
    });
    let garden = measure(support::garden::ten_minutes(), |session| {
        support::garden::act(support::garden::Style::Idle, session, &mut rng);
    });
    println!("{}", json!([blocks, link, garden]));
}
