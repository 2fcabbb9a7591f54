//! Lists the games of the manifest, `static/games.json`, as `ALL`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use serde_json::Value;

const MANIFEST: &str = "../../static/games.json";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={MANIFEST}");
    let games: Vec<Value> = serde_json::from_slice(&fs::read(MANIFEST)?)?;
    let names = games.iter().filter_map(|game| game["name"].as_str());
    let infos: String = names.map(|name| format!("&{name}::INFO,")).collect();
    let code = format!(
        "/// The games of the manifest, in the order of the home page.
        pub static ALL: [&GameInfo; {}] = [{infos}];",
        games.len()
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("all.rs"), code)?)
}
