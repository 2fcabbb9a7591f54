//! Names each interface string as a constant of `T`, and fails the build if a language lacks one.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use shared::message::Code;

type Strings = BTreeMap<String, String>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each folder of strings but the one that every page loads, with the trait that names them. A page can show only
/// those of the folders that it has loaded.
const FOLDERS: [(&str, &str); 10] = [
    ("admin/lang", "AdminStrings"),
    ("blocks/lang", "BlocksStrings"),
    ("garden/lang", "GardenStrings"),
    ("homes/lang", "HomeStrings"),
    ("link/lang", "LinkStrings"),
    ("quiz/lang", "QuizStrings"),
    ("room/lang", "RoomStrings"),
    ("school/lang", "SchoolStrings"),
    ("share/lang", "ShareStrings"),
    ("words/lang", "WordStrings"),
];
/// The translations of the server's messages, by their codes. It comes last.
const MESSAGES: &str = "messages/lang";
/// Each folder's strings are numbered from a multiple of this.
const FOLDER_SIZE: usize = 1024;

fn main() -> Result<()> {
    let messages = Code::ALL.iter().map(|code| (code.name().into(), code.english().into()));
    checked(MESSAGES, messages.collect())?;
    let common = constants(&checked("lang", Strings::new())?, 0, "pub");
    let folders = [&["lang"][..], &FOLDERS.map(|it| it.0), &[MESSAGES]].concat();
    let mut code = format!(
        "pub const FOLDERS: [&str; {}] = {folders:?};
        pub const FOLDER_SIZE: usize = {FOLDER_SIZE};
        #[allow(non_upper_case_globals)] impl T {{ {common} }}",
        folders.len()
    );
    for (number, (folder, name)) in (1..).zip(FOLDERS) {
        let constants = constants(&checked(folder, Strings::new())?, number * FOLDER_SIZE, "");
        code += &format!(
            "/// The strings of `{folder}`.
            #[allow(non_upper_case_globals)] pub trait {name} {{ {constants} }}
            impl {name} for T {{}}\n"
        );
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("strings.rs"), code)?)
}

/// Reads the English strings in `folder`, and checks that every other language there translates
/// them and the server's `messages`.
fn checked(folder: &str, mut messages: Strings) -> Result<Strings> {
    let folder = &format!("../../static/assets/{folder}");
    println!("cargo::rerun-if-changed={folder}");
    let english = read(&Path::new(folder).join("en.json"))?;
    if english.len() > FOLDER_SIZE {
        println!("cargo::error={folder} has more than {FOLDER_SIZE} strings");
    }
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
