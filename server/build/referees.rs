//! Writes the list of referees that `src/referee/games/mod.rs` includes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

const MANIFEST: &str = "../static/games.json";

/// Writes `referees.rs` in `out`: an expression that calls `NAME::referee()` for each game.
pub fn write(out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed={MANIFEST}");
    let manifest = fs::read(MANIFEST).with_context(|| format!("cannot read {MANIFEST}"))?;
    let games: Vec<Value> =
        serde_json::from_slice(&manifest).with_context(|| format!("{MANIFEST} is not a list"))?;
    let mut calls = String::new();
    for game in &games {
        let name =
            game["name"].as_str().with_context(|| format!("a game in {MANIFEST} has no name"))?;
        calls += &format!("    {name}::referee(), // Defined in src/referee/games/{name}.rs\n");
    }
    Ok(fs::write(out.join("referees.rs"), format!("vec![\n{calls}]\n"))?)
}
