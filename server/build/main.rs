//! Generates the list of referees, and puts the site, ready to embed, in `OUT_DIR/site`.
//!
//! A release build takes the site from the folder that `RECESS_SITE` names, or else builds it, or else
//! fails. A debug build, which is one with debug assertions, leaves it empty and reads the site from disk when it runs.

mod pack;
mod program;
mod referees;
mod shrink;
mod trunk;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

fn main() {
    if let Err(error) = run() {
        println!("cargo::error={}", format!("{error:#}").replace('\n', " "));
    }
}

fn run() -> Result<()> {
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-changed=data/recordings");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    referees::write(&out)?;
    prepare_site(&out)
}

fn prepare_site(out: &Path) -> Result<()> {
    let site = out.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir(&site)?;
    if cfg!(debug_assertions) {
        return Ok(());
    }

    println!("cargo::rerun-if-env-changed=RECESS_SITE");
    let bundle = match env::var_os("RECESS_SITE").map(PathBuf::from) {
        Some(bundle) => {
            println!("cargo::rerun-if-changed={}", bundle.display());
            bundle
        }
        None => trunk::build(out)?,
    };
    pack::pack(&bundle, &site)
}
