//! The page and the worker of the static site.
//!
//! A static host knows no routes, so the one page is written into a folder for each. It finds the site's root by
//! taking its own route off its address, which is why the site works under any path.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};
use shared::words::PortableList;

use super::file::File;
use crate::builtin::fingerprint;
use crate::bundle::{self, BASE_TAG, POLICY};

pub const PAGE: &str = "index.html";
pub const WORKER: &str = "sw.js";

/// The pages that need no server, besides the home page and each game's.
const ROUTES: [&str; 13] = [
    "settings",
    "words",
    "words/practice",
    "words/review",
    "room/bot",
    "present",
    "print",
    "send",
    "share",
    "challenge",
    "lists",
    "progress",
    PortableList::PAGE,
];
/// Runs before `boot.js`.
const SCRIPT: &str = include_str!("../../../static/standalone.js");
const GAMES: &str = include_str!("../../../static/games.json");

#[derive(Deserialize)]
struct Game {
    name: String,
}

/// Whether the static site has any use for a file of the bundle.
pub fn is_used(name: &str) -> bool {
    !name.trim_start_matches("assets/").starts_with("admin")
}

/// Every copy of the page, the worker, and `assets` under the hashed names that those two know them by.
pub fn files(page: &str, worker: &str, assets: Vec<File>) -> Result<Vec<File>> {
    let table = between(page, r#"type="application/json">"#, "</script>")?;
    let mut names: Map<String, Value> = serde_json::from_str(table)?;
    names.retain(|name, _| is_used(name));
    let mut files = Vec::new();
    for (name, content) in assets {
        let hashed = name.replace('.', &format!("-{}.", fingerprint(&[str::from_utf8(&content)?])));
        names.insert(name, hashed.clone().into());
        files.push((hashed, content));
    }
    let kept = Vec::from_iter(names.values().cloned());

    let page = page.replacen(table, &Value::from(names).to_string(), 1);
    let page = page.replacen(BASE_TAG, &format!("{BASE_TAG}<script>{SCRIPT}</script>"), 1);
    // One page serves every browser, and the oldest run wasm only with 'unsafe-eval'.
    let policy =
        format!("{POLICY}; script-src 'self' 'unsafe-eval'{}", bundle::script_hashes(&page));
    let build =
        json!({ "id": fingerprint(&[&page]), "files": kept, "keepsMedia": true }).to_string();
    files.push((
        WORKER.into(),
        worker.replacen(between(worker, "JSON.parse('", "')")?, &build, 1).into(),
    ));

    let games = serde_json::from_str::<Vec<Game>>(GAMES)?.into_iter().map(|it| it.name);
    let folders = ROUTES.map(String::from).into_iter().chain(games).map(|route| route + "/");
    for folder in folders.chain([String::new()]) {
        let head = format!(
            r#"<meta http-equiv="Content-Security-Policy" content="{policy}"><base href="./" data-route="{folder}">"#
        );
        files.push((folder + PAGE, page.replacen(BASE_TAG, &head, 1).into()));
    }
    Ok(files)
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Result<&'a str> {
    let found = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    Ok(found.with_context(|| format!("the packed site lacks {start}"))?.0)
}
