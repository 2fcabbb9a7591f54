//! Searches for a run with given features, and writes it as a golden file.

use std::{fs, path::Path};

use serde_json::json;
use shared::rng::Rng;
use shared::run::Session;

use crate::support;
use crate::trace::{Observed, trace};

/// How many seeds are tried for each file.
const SEEDS: u32 = 3000;

/// Writes the first run that has all the `wanted` features, trying one seed after another.
///
/// `play` is given a new session and a generator for its own choices. It plays to the end, or
/// returns early to give up on that seed.
pub fn record<G: Observed>(
    name: &str,
    config: G::Config,
    wanted: &[&str],
    play: impl Fn(&mut Session<G>, &mut Rng),
) {
    let kind = if G::HAS_WORDS { "words-" } else { "" };
    let id = format!("{}-{}-{kind}{name}", G::NAME, G::RULES).to_lowercase();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{id}.json"));
    if path.exists() {
        return;
    }
    // Each file starts from a seed of its own, so that the files have different deals.
    let first_seed = id.bytes().fold(0_u32, |sum, byte| sum.wrapping_mul(31) ^ u32::from(byte));
    let attempt = |seed| {
        let mut session = Session::<G>::new(id.clone(), config.clone(), seed).unwrap();
        play(&mut session, &mut Rng::new(!seed));
        let trace = session.is_over().then(|| trace::<G>(session.run().clone()))?;
        wanted.iter().all(|&feature| trace.features.contains(feature)).then_some(trace)
    };
    let Some(trace) = (0..SEEDS).map(|step| first_seed.wrapping_add(step)).find_map(attempt) else {
        return eprintln!("no seed gave {id} the features {wanted:?}");
    };
    let (run, state) = (json!(trace.end.run()), support::state(&trace.end));
    let checkpoints = json!(trace.checkpoints);
    let text = format!(
        "{{\n  \"run\": {run},\n  \"checkpoints\": {checkpoints},\n  \"state\": {state}\n}}\n"
    );
    fs::write(&path, text).unwrap();
    println!("wrote {id}");
}
