//! Puts the site, ready to embed, in `OUT_DIR/site`.
//!
//! A release build takes it from the folder that `RECESS_SITE` names, or else builds it, or else
//! fails. A debug build leaves it empty and reads the site from disk when it runs.

mod pack;
mod trunk;

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;

fn main() {
    if let Err(error) = prepare_site() {
        println!("cargo::error={}", format!("{error:#}").replace('\n', " "));
    }
}

fn prepare_site() -> Result<()> {
    println!("cargo::rerun-if-changed=migrations");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let site = out.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir(&site)?;
    if env::var("PROFILE")? != "release" {
        return Ok(());
    }

    println!("cargo::rerun-if-env-changed=RECESS_SITE");
    let bundle = match env::var_os("RECESS_SITE").map(PathBuf::from) {
        Some(bundle) => {
            println!("cargo::rerun-if-changed={}", bundle.display());
            bundle
        }
        None => trunk::build(&out)?,
    };
    pack::pack(&bundle, &site)
}

/// What a program prints, if it is installed and succeeds.
fn output_of(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}
