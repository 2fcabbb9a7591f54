//! Prints the saves that `./x bench garden` opens: two crowds, and a game of ten minutes.

#[path = "../tests/support/mod.rs"]
mod support;

use serde_json::json;
use support::garden::{scene, ten_minutes};

fn main() {
    let (usual, largest, long) = (scene(40, 25), scene(200, 60), ten_minutes());
    println!("{}", json!({ "usual": usual.run(), "largest": largest.run(), "long": long.run() }));
}
