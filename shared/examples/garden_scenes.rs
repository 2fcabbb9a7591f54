//! Prints the saves that `./x bench garden` opens: two crowds, a level, and a game of ten minutes.

#[path = "../tests/support/mod.rs"]
mod support;

use serde_json::json;
use support::campaign::{begin, levels, play_until, suggested};
use support::garden::{scene, ten_minutes};

fn main() {
    let (usual, largest, long) = (scene(40, 25), scene(200, 60), ten_minutes());
    let last = &levels()[24];
    let mut level = begin(last, &suggested(last), 1);
    play_until(&mut level, |game| game.zombies.len() >= 40);
    assert!(!level.is_over());
    println!(
        "{}",
        json!({ "usual": usual.run(), "largest": largest.run(), "level": level.run(), "long": long.run() })
    );
}
