//! Turns Trunk's bundle into the files that the server sends.
//!
//! It shrinks the wasm, puts a hash in each file's name, tells the page and the worker the new names, and stores a
//! brotli and a gzip copy beside every file.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::output_of;

const PAGE: &str = "index.html";
/// Stands in the page where the table of hashed names goes.
const NAMES_PLACEHOLDER: &str = r#"{"hashed names":"go here"}"#;
const WORKER: &str = "sw.js";
const BUILD_PLACEHOLDER: &str = r#"{"the build":"goes here"}"#;
/// The manifest and its icons, which an installed app knows by their addresses.
const KEEP_THEIR_NAMES: &str = "app/";
/// The oldest release of Binaryen that the site has been tried with.
const BINARYEN: u32 = 121;
/// What Rust's wasm target uses, and every supported browser has.
const WASM_FEATURES: &str =
    "bulk-memory multivalue nontrapping-float-to-int reference-types sign-ext";

/// Packs the files of `bundle` into the folder `site`.
pub fn pack(bundle: &Path, site: &Path) -> Result<()> {
    let page = fs::read_to_string(bundle.join(PAGE))
        .with_context(|| format!("{} holds no built site", bundle.display()))?;
    ensure!(page.contains(NAMES_PLACEHOLDER), "{PAGE} has no place for the hashed names");

    let mut names = Map::new();
    for entry in WalkDir::new(bundle).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(bundle)?.to_string_lossy().replace('\\', "/");
        if path.is_dir() || name == PAGE || name == WORKER {
            continue;
        } else if name.starts_with(KEEP_THEIR_NAMES) {
            store(site, &name, &fs::read(&path)?)?;
            continue;
        }
        let content = if name.ends_with(".wasm") { shrink(&path)? } else { fs::read(&path)? };
        let hashed = hashed_name(&name, &content)?;
        store(site, &hashed, &content)?;
        names.insert(name, hashed.into());
    }
    let files = Vec::from_iter(names.values().cloned());
    let page = page.replace(NAMES_PLACEHOLDER, &Value::from(names).to_string());
    let build = json!({ "id": hash(page.as_bytes()), "files": files }).to_string();
    let worker = fs::read_to_string(bundle.join(WORKER))?;
    ensure!(worker.contains(BUILD_PLACEHOLDER), "{WORKER} has no place for the build's files");
    store(site, WORKER, worker.replace(BUILD_PLACEHOLDER, &build).as_bytes())?;
    store(site, PAGE, page.as_bytes())
}

/// Runs `wasm-opt` if a recent one is installed. Left to Trunk, a missing one would stop the build.
fn shrink(wasm: &Path) -> Result<Vec<u8>> {
    let version = output_of("wasm-opt", &["--version"]).unwrap_or_default();
    if version.split(' ').nth(2).and_then(|it| it.parse::<u32>().ok()) < Some(BINARYEN) {
        println!("cargo::warning=without wasm-opt {BINARYEN} or later the site is a little larger");
        return Ok(fs::read(wasm)?);
    }
    let shrunk = Path::new(&env::var("OUT_DIR")?).join("shrunk.wasm");
    let mut wasm_opt = Command::new("wasm-opt");
    // Functions of like names are alike, and compress better side by side.
    wasm_opt.args([
        "-Oz",
        "-Oz",
        "--reorder-functions-by-name",
        "--strip-debug",
        "--strip-producers",
    ]);
    wasm_opt.args(WASM_FEATURES.split(' ').map(|feature| format!("--enable-{feature}")));
    ensure!(wasm_opt.arg(wasm).arg("-o").arg(&shrunk).status()?.success(), "wasm-opt failed");
    Ok(fs::read(shrunk)?)
}

fn hashed_name(name: &str, content: &[u8]) -> Result<String> {
    let (stem, extension) = name.rsplit_once('.').with_context(|| format!("{name} has no type"))?;
    Ok(format!("{stem}-{}.{extension}", hash(content)))
}

fn hash(content: &[u8]) -> String {
    Sha256::digest(content)[..8].iter().map(|it| format!("{it:02x}")).collect()
}

fn store(site: &Path, name: &str, content: &[u8]) -> Result<()> {
    let path = site.join(name);
    fs::create_dir_all(path.parent().unwrap_or(site))?;
    fs::write(&path, content)?;

    let mut brotli = Vec::new();
    brotli::BrotliCompress(&mut &*content, &mut brotli, &Default::default())?;
    fs::write(path.with_added_extension("br"), brotli)?;

    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    gzip.write_all(content)?;
    Ok(fs::write(path.with_added_extension("gz"), gzip.finish()?)?)
}
