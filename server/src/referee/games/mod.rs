//! One module for each game in `static/games.json`, named after it. Each has `pub fn referee() -> Referee`.

mod blocks;
mod garden;
mod link;
#[allow(dead_code, reason = "the example game is not in the manifest")]
mod moles;

use std::sync::LazyLock;

use shared::message::{Code, Message};

use super::judge::Referee;

/// The build script writes a call for each game in the manifest, so one with no module here does not compile.
static ALL: LazyLock<Vec<Referee>> =
    LazyLock::new(|| include!(concat!(env!("OUT_DIR"), "/referees.rs")));

pub fn find(name: &str) -> Result<&'static Referee, Message> {
    ALL.iter()
        .find(|it| it.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| Code::GameNotFound.into())
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn each_game_in_the_manifest_has_the_referee_of_that_name() {
        let manifest = include_str!("../../../../static/games.json");
        let games: Vec<Value> = serde_json::from_str(manifest).unwrap();
        let names = Vec::from_iter(games.iter().map(|game| game["name"].as_str().unwrap()));
        assert_eq!(Vec::from_iter(ALL.iter().map(|referee| referee.name)), names);
    }
}
