//! Makes the site smaller: the page, its style sheets, and each entry point's wasm file and the JavaScript glue that loads it.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use regex::{Captures, Regex};

use crate::program::output_of;

/// The oldest release of Binaryen that the site has been tried with.
const BINARYEN: u32 = 121;
/// The features that `.cargo/config.toml` allows, by Binaryen's names.
const WASM_FEATURES: &str = "bulk-memory multivalue nontrapping-float-to-int sign-ext";
const OPTIONS: &[&str] = &[
    // Rust puts the stack first, so the lowest addresses are reached only as it overflows.
    "--low-memory-unused",
    "--zero-filled-memory",
    "--one-caller-inline-max-function-size=25",
    // These make the file smaller, but its compressed copy larger.
    "--skip-pass=merge-similar-functions",
    "--skip-pass=local-cse",
    "--skip-pass=merge-locals",
    "-Oz",
    "--flatten",
    "--rereloop",
    "-Oz",
    "-Oz",
    // Functions of like names are alike, and compress better side by side.
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
    "--strip-target-features",
    // The long names end in hashes, which do not compress at all.
    "--minify-imports-and-exports-and-modules",
];

pub struct EntryPoint {
    pub wasm: Vec<u8>,
    pub glue: String,
}

/// Runs `wasm-opt` if a recent one is installed. Left to Trunk, a missing one would stop the build.
pub fn entry_point(bundle: &Path, name: &str) -> Result<EntryPoint> {
    let wasm = bundle.join(format!("{name}_bg.wasm"));
    let glue = fs::read_to_string(bundle.join(format!("{name}.js")))?;
    ensure!(
        !glue.contains("externref"),
        "{name} needs reference types, which Safari 15 cannot run; build the site without \
        RUSTFLAGS, which overrides .cargo/config.toml"
    );
    let version = output_of("wasm-opt", &["--version"]).unwrap_or_default();
    if version.split(' ').nth(2).and_then(|it| it.parse::<u32>().ok()) < Some(BINARYEN) {
        println!("cargo::warning=without wasm-opt {BINARYEN} or later the site is a little larger");
        return Ok(EntryPoint { wasm: fs::read(wasm)?, glue });
    }

    let shrunk = Path::new(&env::var("OUT_DIR")?).join(format!("{name}.wasm"));
    let mut wasm_opt = Command::new("wasm-opt");
    wasm_opt.args(OPTIONS);
    wasm_opt.args(WASM_FEATURES.split(' ').map(|feature| format!("--enable-{feature}")));
    let output = wasm_opt.arg(wasm).arg("-o").arg(&shrunk).output()?;
    ensure!(
        output.status.success(),
        "wasm-opt failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let glue = shorten_names(&glue, name, str::from_utf8(&output.stdout)?)?;
    Ok(EntryPoint { wasm: fs::read(shrunk)?, glue })
}

/// Gives the glue the wasm's new names, which `wasm-opt` has printed as lines of `old => new`.
fn shorten_names(glue: &str, name: &str, printed: &str) -> Result<String> {
    let new_names: HashMap<_, _> = printed.lines().filter_map(|it| it.split_once(" => ")).collect();
    let module = format!("\"./{name}_bg.js\":");
    ensure!(
        new_names.contains_key("memory") && glue.contains(&module),
        "wasm-opt or wasm-bindgen names imports in a way that this build does not know"
    );
    // An import is a key at the start of a line, and an export is a property of `wasm`. Indents go too.
    let names = Regex::new(r"(?m)^ +(?<import>\w+):|\bwasm\.(?<export>\w+)|^ +")?;
    let rename = |old| *new_names.get(old).unwrap_or(&old);
    let glue = names.replace_all(glue, |found: &Captures| {
        match (found.name("import"), found.name("export")) {
            (Some(old), _) => format!("{}:", rename(&glue[old.range()])),
            (_, Some(old)) => format!("wasm.{}", rename(&glue[old.range()])),
            _ => String::new(),
        }
    });
    Ok(glue.replace(&module, "a:"))
}

/// A style sheet with those that it imports in their places, since they compress better together.
pub fn style_sheet(path: &Path) -> Result<String> {
    let mut joined = String::new();
    for line in text(&fs::read_to_string(path)?)?.split_inclusive('\n') {
        match line.trim_end().strip_prefix("@import url(\"").and_then(|it| it.strip_suffix("\");"))
        {
            Some(name) => joined += &style_sheet(&path.with_file_name(name))?,
            None => joined += line,
        }
    }
    Ok(joined)
}

/// Drops the indents of HTML or CSS, and the comments that have lines to themselves.
pub fn text(source: &str) -> Result<String> {
    let spare = Regex::new(r"(?m)^\s*(?://.*\n|/\*(?s:.)*?\*/\n?|<!--.*-->\n)?")?;
    Ok(spare.replace_all(source, "").into())
}
