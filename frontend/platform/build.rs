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
    let common = checked("../../static/assets/lang", messages.collect())?;
    let admin = checked("../../static/assets/admin/lang", Strings::new())?;
    let room = checked("../../static/assets/room/lang", Strings::new())?;
    let garden = checked("../../static/assets/garden/lang", Strings::new())?;
    let code = format!(
        "#[allow(non_upper_case_globals)] impl T {{ {} }}
        /// The strings that only `/admin` loads. Other pages must not import them.
        #[allow(non_upper_case_globals)] pub trait AdminStrings {{ {} }}
        impl AdminStrings for T {{}}
        /// The strings that only `/room` loads. Other pages must not show them.
        #[allow(non_upper_case_globals)] pub trait RoomStrings {{ {} }}
        impl RoomStrings for T {{}}
        /// The strings of Garden's campaign, which only `/garden` loads. Other pages must not show them.
        #[allow(non_upper_case_globals)] pub trait GardenStrings {{ {} }}
        impl GardenStrings for T {{}}
        /// How many strings every page loads. Those of each other file are numbered from here.
        pub const COMMON: u16 = {};",
        constants(&common, 0, "pub"),
        constants(&admin, common.len(), ""),
        constants(&room, common.len(), ""),
        constants(&garden, common.len(), ""),
        common.len()
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("strings.rs"), code)?)
}

/// Reads the English strings in `folder`, and checks that every other language there translates
/// them and the server's `messages`.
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

fn constants(strings: &Strings, first: usize, visibility: &str) -> String {
    let constant = |(place, (key, text))| {
        format!("#[doc = {text:?}] {visibility} const {key}: T = T({place});\n")
    };
    (first..).zip(strings).map(constant).collect()
}
