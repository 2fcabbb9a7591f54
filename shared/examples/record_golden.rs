//! Records the golden runs of the current rules version: `cargo run --example record_golden`.
//!
//! A file that exists is left alone, because it is the proof that old runs still play the same.

#[path = "../tests/support/mod.rs"]
mod support;

use std::{error::Error, fs, path::Path};

use serde_json::json;
use shared::blocks::{Blocks, Config, Mode};
use shared::run::{Game, Session};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    for (name, mode, seed, pace) in [
        ("marathon", Mode::Marathon, 1, 3),
        ("sprint", Mode::Sprint, u32::MAX, 7),
        ("ultra", Mode::Ultra, 2026, 3),
    ] {
        let name = format!("blocks-{}-{name}", Blocks::RULES);
        let path = folder.join(&name).with_extension("json");
        if path.exists() {
            continue;
        }
        let mut session = Session::<Blocks>::new(name, Config { mode }, seed)?;
        while !session.is_over() {
            // Past the last level the bot lets go, so that gravity and lock delay end the game.
            if session.game().lines() < 160 {
                support::bot::place(&mut session, pace);
            }
            session.tick();
        }
        let golden = json!({ "run": session.run(), "state": support::state(&session) });
        fs::write(&path, format!("{golden:#}\n"))?;
        println!("wrote {}", path.display());
    }
    Ok(())
}
