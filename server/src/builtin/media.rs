//! The built-in recordings and pictures. A word has them by its spelling, whoever added it.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use shared::words::meaning::first_sense;
use zip::ZipArchive;

use super::{fingerprint, rows};

/// The longest built-in phrase that is looked for inside a longer one, in words.
const LONGEST_PART: usize = 3;

pub(super) static RECORDINGS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data/recordings");

struct Recordings {
    /// A name comes from hashes, so that it changes with the sound and does not give the word away.
    names_by_key: HashMap<String, String>,
    files_by_name: HashMap<String, &'static [u8]>,
}

static SOUNDS: LazyLock<Recordings> = LazyLock::new(|| {
    let mut all = Recordings { names_by_key: HashMap::new(), files_by_name: HashMap::new() };
    for (file, checksum, content) in
        RECORDINGS.files().flat_map(|archive| unpack(archive.contents()))
    {
        let name = format!("{}{checksum:08x}.mp3", fingerprint(&[&file]));
        all.names_by_key.insert(file.trim_end_matches(".mp3").into(), name.clone());
        all.files_by_name.insert(name, content);
    }
    all
});

/// The words that are said in two ways, each with the senses that its recording is right for.
static TWO_SOUNDS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    rows(include_str!("../../data/two-sounds.tsv")).map(|[key, senses]| (key, senses)).collect()
});

/// Each row is a key, a picture and the senses that it shows. They are in the order of their keys.
static PICTURES: LazyLock<Vec<[&str; 3]>> =
    LazyLock::new(|| rows(include_str!("../../data/pictures.tsv")).collect());

static PICTURE_FILES: LazyLock<HashMap<String, &[u8]>> = LazyLock::new(|| {
    unpack(include_bytes!("../../data/pictures.zip"))
        .into_iter()
        .map(|(name, _, content)| (name, content))
        .collect()
});

/// The name, checksum and content of each file of an archive that is not compressed.
fn unpack(bytes: &'static [u8]) -> Vec<(String, u32, &'static [u8])> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).expect("the built-in archives are valid");
    let file = |index| {
        let file = archive.by_index_raw(index).ok()?;
        let content = bytes.get(file.data_start()? as usize..)?.get(..file.size() as usize)?;
        Some((file.name().ok()?.into(), file.crc32(), content))
    };
    (0..).map_while(file).collect()
}

/// Whether a meaning's first sense `fits` one of `senses`.
fn means(meaning: Option<&str>, senses: &str, fits: fn(&str, &str) -> bool) -> bool {
    let first = meaning.and_then(first_sense);
    first.is_some_and(|first| senses.split('，').any(|sense| fits(&first, sense)))
}

/// One character inside a longer word proves nothing: 鼠标 is no 鼠, though 小狗 is a 狗.
fn is_same_thing(own: &str, sense: &str) -> bool {
    match sense.chars().count() {
        1 => own.trim_start_matches('小').trim_end_matches('子') == sense || own == sense,
        _ => own.contains(sense),
    }
}

/// The name of a word's recording, unless the word is said another way in this Chinese meaning.
pub fn recording(key: &str, meaning: Option<&str>) -> Option<&'static str> {
    let fits =
        TWO_SOUNDS.get(key).is_none_or(|senses| means(meaning, senses, |own, it| own.contains(it)));
    SOUNDS.names_by_key.get(key).filter(|_| fits).map(String::as_str)
}

/// The names of the recordings that say a phrase in turn. There are none unless each of its words has one.
pub fn recordings_of_parts(key: &str) -> Vec<&'static str> {
    let words = key.split(|it: char| !it.is_alphabetic() && !matches!(it, '\'' | '-'));
    let words = Vec::from_iter(words.filter(|it| !it.is_empty()).map(|word| match word {
        "sb" => "somebody",
        "sth" => "something",
        word => word,
    }));
    let (mut rest, mut names) = (&words[..], Vec::new());
    while !rest.is_empty() {
        let first =
            |count: usize| Some((count, SOUNDS.names_by_key.get(&rest.get(..count)?.join(" "))?));
        let Some((count, name)) = (1..=LONGEST_PART).rev().find_map(first) else {
            return Vec::new();
        };
        names.push(name.as_str());
        rest = &rest[count..];
    }
    // A word that is said in two ways has just been refused its recording.
    if TWO_SOUNDS.contains_key(key) { Vec::new() } else { names }
}

pub fn recording_file(name: &str) -> Option<&'static [u8]> {
    SOUNDS.files_by_name.get(name).copied()
}

/// The name of the picture that shows a word in this Chinese meaning.
pub fn picture(key: &str, meaning: Option<&str>) -> Option<String> {
    let from = PICTURES.partition_point(|[word, ..]| *word < key);
    let mut own = PICTURES[from..].iter().take_while(|[word, ..]| *word == key);
    own.find(|[.., senses]| means(meaning, senses, is_same_thing))
        .map(|[_, file, _]| format!("{file}.svg"))
}

pub fn picture_file(name: &str) -> Option<&'static [u8]> {
    PICTURE_FILES.get(name).copied()
}
