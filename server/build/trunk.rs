//! Builds the site from inside a Cargo build, which is what `cargo install` needs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};

use crate::program::output_of;

const TARGET: &str = "wasm32-unknown-unknown";

/// Runs Trunk with its folders under `out`, and returns the bundle's folder.
pub fn build(out: &Path) -> Result<PathBuf> {
    for source in [".cargo", "frontend", "shared", "static", "Trunk.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed=../{source}");
    }
    let missing = missing_tools()?;
    ensure!(missing.is_empty(), "building the site needs {}", missing.join("; and "));

    let bundle = out.join("dist");
    let mut trunk = Command::new("trunk");
    trunk.args(["build", "--release", "--locked", "--dist"]).arg(&bundle).current_dir("..");
    // The outer build holds the lock on its own folders, and its flags are for another target.
    trunk.env("CARGO_TARGET_DIR", out.join("target"));
    trunk.env("CARGO_BUILD_BUILD_DIR", out.join("target"));
    trunk.env_remove("CARGO_ENCODED_RUSTFLAGS").env_remove("RUSTFLAGS");
    // Offline, Trunk downloads no tools of its own, but Cargo must have the crates already.
    let fetched = Command::new(env::var("CARGO")?).args(["fetch", "--locked"]).status()?;
    ensure!(fetched.success(), "the crates of the site could not be downloaded");
    let built = trunk.arg("--offline").stdout(Stdio::from(io::stderr())).status()?;
    ensure!(built.success(), "Trunk could not build the site; `-vv` shows its output");
    Ok(bundle)
}

/// Each tool that is missing, with the command that installs it.
fn missing_tools() -> Result<Vec<String>> {
    let mut missing = Vec::new();
    let library = output_of(&env::var("RUSTC")?, &["--print", "target-libdir", "--target", TARGET]);
    if !library.is_some_and(|folder| Path::new(&folder).is_dir()) {
        missing.push(format!("Rust's wasm target: run `rustup target add {TARGET}`"));
    }
    if output_of("trunk", &["--version"]).is_none() {
        missing.push("Trunk: run `cargo install --locked trunk@0.21.14`".into());
    }
    let version = locked_version("wasm-bindgen")?;
    if output_of("wasm-bindgen", &["--version"]) != Some(format!("wasm-bindgen {version}")) {
        missing.push(format!("wasm-bindgen: run `cargo install wasm-bindgen-cli@{version}`"));
    }
    Ok(missing)
}

fn locked_version(package: &str) -> Result<String> {
    let lock = fs::read_to_string("../Cargo.lock").context("cannot read Cargo.lock")?;
    let entry = lock.split_once(&format!("name = \"{package}\"\n")).map(|(_, entry)| entry);
    let version = entry.and_then(|entry| entry.split('"').nth(1));
    Ok(version.with_context(|| format!("Cargo.lock has no {package}"))?.into())
}
