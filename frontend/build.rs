//! Names each interface string as a constant of `T`, and fails the build if a language lacks one.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use shared::message::Code;

type Strings = BTreeMap<String, String>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let messages = Code::ALL.iter().map(|code| (code.name().into(), code.english().into()));
    let common = checked("../static/assets/lang", messages.collect())?;
    let admin = checked("../static/assets/admin/lang", Strings::new())?;
    write_constants("strings.rs", &common, 0, "pub")?;
    // Private, since the arcade never loads these.
    write_constants("admin_strings.rs", &admin, common.len(), "")
}

/// The English strings, once every other language in `folder` is seen to have them, and the
/// server's `messages` too, which come in English.
fn checked(folder: &str, mut messages: Strings) -> Result<Strings> {
    println!("cargo::rerun-if-changed={folder}");
    let english = read(&Path::new(folder).join("en.json"))?;
    messages.extend(english.clone());
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let (strings, file) = (read(&path)?, path.display());
        let models = if path.ends_with("en.json") { &english } else { &messages };
        for (key, model) in models {
            match strings.get(key).filter(|text| !text.is_empty()) {
                None => println!("cargo::error={file} lacks {key}"),
                Some(text) if slots(text) != slots(model) => {
                    println!("cargo::error={file}: {key} has other slots than in English");
                }
                Some(_) => {}
            }
        }
        for key in strings.keys().filter(|key| !models.contains_key(*key)) {
            println!("cargo::error={file} has {key}, which English lacks");
        }
    }
    Ok(english)
}

fn read(path: &Path) -> Result<Strings> {
    let strings = serde_json::from_slice(&fs::read(path)?);
    Ok(strings.map_err(|error| format!("{}: {error}", path.display()))?)
}

fn slots(text: &str) -> Vec<u32> {
    (0..10).filter(|slot| text.contains(&format!("{{{slot}}}"))).collect()
}

fn write_constants(file: &str, strings: &Strings, first: usize, visibility: &str) -> Result<()> {
    let constant = |(place, (key, text))| {
        format!("#[doc = {text:?}] {visibility} const {key}: T = T({place});\n")
    };
    let constants: String = (first..).zip(strings).map(constant).collect();
    let mut code = format!("#[allow(non_upper_case_globals)]\nimpl T {{\n{constants}}}");
    if first == 0 {
        code +=
            &format!("/// How many are not the admin's.\nconst COMMON: u16 = {};", strings.len());
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(file), code)?)
}
