//! Recorded runs must end in their recorded states for ever. The browser tests play them too.

mod support;

use std::{fs, path::Path};

use serde_json::Value;
use shared::blocks::Blocks;
use shared::run::Replay;

#[test]
fn every_golden_run_ends_in_its_recorded_state() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 3, "each mode has a golden run");
    for path in paths {
        let golden: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let run = serde_json::from_value(golden["run"].clone()).unwrap();
        let session = Replay::<Blocks>::new(run).unwrap().finish().unwrap();
        assert!(session.is_over(), "{}", path.display());
        assert_eq!(support::state(&session), golden["state"], "{}", path.display());
    }
}
