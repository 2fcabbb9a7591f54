//! Turns Trunk's bundle into the files that the server sends.
//!
//! It shrinks the wasm, puts a hash in each file's name, tells the page and the worker the new names, and stores a
//! brotli and a gzip copy beside every file.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::shrink::{self, EntryPoint};

const PAGE: &str = "index.html";
/// The text in the page that is replaced by the table of hashed names.
const NAMES_PLACEHOLDER: &str = r#"{"hashed names":"go here"}"#;
const WORKER: &str = "sw.js";
const BUILD_PLACEHOLDER: &str = r#"{"the build":"goes here"}"#;
/// The web manifest and its icons get no hash, since an installed app finds them by their
/// addresses.
const KEEP_THEIR_NAMES: &str = "app/";
/// Players download this one to edit it.
const KEEPS_ITS_LAYOUT: &str = "assets/link/levels.json";

/// The entry points that only a static site uses, which a server's worker need not keep.
const ONLY_WITH_NO_SERVER: [&str; 2] = ["standalone", "device"];

/// Packs the files of `bundle` into the folder `site`.
pub fn pack(bundle: &Path, site: &Path) -> Result<()> {
    let page = fs::read_to_string(bundle.join(PAGE))
        .with_context(|| format!("{} holds no built site", bundle.display()))?;
    ensure!(page.contains(NAMES_PLACEHOLDER), "{PAGE} has no place for the hashed names");

    let mut contents = BTreeMap::new();
    for entry in WalkDir::new(bundle) {
        let path = entry?.into_path();
        let name = path.strip_prefix(bundle)?.to_string_lossy().replace('\\', "/");
        if path.is_file() && name != PAGE && name != WORKER {
            let content = match name.rsplit_once('.') {
                Some((_, "css")) => shrink::style_sheet(&path)?.into(),
                Some((_, "json")) if name != KEEPS_ITS_LAYOUT => {
                    serde_json::from_slice::<Value>(&fs::read(&path)?)?.to_string().into()
                }
                _ => fs::read(&path)?,
            };
            contents.insert(name, content);
        }
    }
    let entry_points = contents.keys().filter_map(|name| name.strip_suffix("_bg.wasm"));
    let shrink = |name| {
        let EntryPoint { wasm, glue } = shrink::entry_point(bundle, name)?;
        Ok([(format!("{name}_bg.wasm"), wasm), (format!("{name}.js"), glue.into())])
    };
    let shrunk: Vec<_> = entry_points.par_bridge().map(shrink).collect::<Result<_>>()?;
    contents.extend(shrunk.into_iter().flatten());

    let (mut names, mut stored) = (Map::new(), Vec::new());
    for (name, content) in contents {
        if name.starts_with(KEEP_THEIR_NAMES) {
            stored.push((name, content));
        } else {
            let hashed = hashed_name(&name, &content)?;
            names.insert(name, hashed.clone().into());
            stored.push((hashed, content));
        }
    }
    stored.par_iter().try_for_each(|(name, content)| store(site, name, content))?;
    let is_served = |name: &str| !ONLY_WITH_NO_SERVER.iter().any(|it| name.starts_with(it));
    let files = Vec::from_iter(names.iter().filter(|it| is_served(it.0)).map(|it| it.1.clone()));
    let page = shrink::text(&page)?.replace(NAMES_PLACEHOLDER, &Value::from(names).to_string());
    let build = json!({ "id": hash(page.as_bytes()), "files": files }).to_string();
    let worker = fs::read_to_string(bundle.join(WORKER))?;
    ensure!(worker.contains(BUILD_PLACEHOLDER), "{WORKER} has no place for the build's files");
    store(site, WORKER, worker.replace(BUILD_PLACEHOLDER, &build).as_bytes())?;
    store(site, PAGE, page.as_bytes())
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
