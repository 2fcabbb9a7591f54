//! Generates the enum of interface strings, and fails the build if a language lacks one.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "../static/assets/lang";

type Strings = BTreeMap<String, String>;

fn read(path: &Path) -> Result<Strings, Box<dyn Error>> {
    let strings = serde_json::from_slice(&fs::read(path)?);
    Ok(strings.map_err(|error| format!("{}: {error}", path.display()))?)
}

fn slots(text: &str) -> Vec<u32> {
    (0..10).filter(|slot| text.contains(&format!("{{{slot}}}"))).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let english = read(&Path::new(FOLDER).join("en.json"))?;
    for entry in fs::read_dir(FOLDER)? {
        let path = entry?.path();
        let (strings, file) = (read(&path)?, path.display());
        for (key, model) in &english {
            match strings.get(key).filter(|text| !text.is_empty()) {
                None => println!("cargo::error={file} lacks {key}"),
                Some(text) if slots(text) != slots(model) => {
                    println!("cargo::error={file}: {key} has other slots than in English");
                }
                Some(_) => {}
            }
        }
        for key in strings.keys().filter(|key| !english.contains_key(*key)) {
            println!("cargo::error={file} has {key}, which English lacks");
        }
    }

    let variants: String =
        english.iter().map(|(key, text)| format!("#[doc = {text:?}] {key},\n")).collect();
    let code = format!(
        "/// An interface string. Its value is its place among the sorted keys of a language file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum T {{\n{variants}}}"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("strings.rs"), code)?)
}
