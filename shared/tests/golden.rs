//! Recorded runs must end in their recorded states for ever. The browser tests play them too.

mod support;

use std::{fs, path::Path};

use serde_json::Value;
use shared::blocks::Blocks;
use shared::garden::Garden;
use shared::link::Link;
use shared::run::{Game, Replay};

/// Returns how many the game has.
fn check<G: Game>() -> usize {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let read = |entry: std::io::Result<fs::DirEntry>| {
        serde_json::from_slice(&fs::read(entry.unwrap().path()).unwrap())
    };
    let all = fs::read_dir(folder).unwrap().map(read).map(Result::unwrap);
    let goldens: Vec<Value> = all.filter(|it: &Value| it["run"]["game"] == G::NAME).collect();
    for golden in &goldens {
        let run = serde_json::from_value(golden["run"].clone()).unwrap();
        let session = Replay::<G>::new(run).unwrap().finish().unwrap();
        assert!(session.is_over(), "{}", session.run().id);
        assert_eq!(support::state(&session), golden["state"], "{}", session.run().id);
    }
    goldens.len()
}

#[test]
fn every_golden_run_ends_in_its_recorded_state() {
    assert!(check::<Blocks>() >= 3, "each mode has one");
    assert!(check::<Link>() >= 5, "each gravity has one");
    assert!(check::<Garden>() >= 3, "each ending has one");
}
