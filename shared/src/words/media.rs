//! Which of the built-in recordings and pictures a word has. It has them by its spelling, whoever added it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Word;
use super::meaning::first_sense;
use crate::api::Card;

/// Where recordings are, below a site's address.
pub const AUDIO: &str = "/api/v1/audio/";
/// Where pictures are.
pub const PICTURES: &str = "/api/v1/pictures/";
/// How the name of a list's own recording begins.
pub const OWN: &str = "own-";
/// The longest built-in phrase that is looked for inside a longer one, in words.
const LONGEST_PART: usize = 3;

/// Whether a URL is of a list's own recording, which only its server has.
pub fn is_own_recording(url: &str) -> bool {
    url.strip_prefix(AUDIO).is_some_and(|name| name.starts_with(OWN))
}

/// Whether a URL names a file in this folder and nothing else. A run or a link may be a stranger's, and its files are
/// fetched.
pub fn is_in(folder: &str, url: &str) -> bool {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || " -_.".contains(it);
    url.strip_prefix(folder).is_some_and(|name| name.chars().all(is_plain) && !name.contains(".."))
}

/// A file, and the Chinese senses that it is right for, with `，` between. With none, it is right for any.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MediaFile<'a> {
    /// Its name.
    pub name: &'a str,
    /// Those senses.
    pub senses: &'a str,
}

/// The built-in files, by the keys of their words.
pub trait Library {
    /// A word's recording.
    fn recording_of(&self, key: &str) -> Option<MediaFile<'_>>;
    /// Its pictures, one for each sense that has one.
    fn pictures_of(&self, key: &str) -> Vec<MediaFile<'_>>;

    /// The name of a word's recording, unless the word is said another way in this Chinese meaning.
    fn recording(&self, key: &str, meaning: Option<&str>) -> Option<&str> {
        self.recording_of(key)
            .filter(|it| it.suits(meaning, |own, it| own.contains(it)))
            .map(|it| it.name)
    }

    /// The names of the recordings that say a phrase in turn. There are none unless each of its words has one.
    fn recordings_of_parts(&self, key: &str) -> Vec<&str> {
        // A word that is said in two ways has just been refused its recording.
        if self.recording_of(key).is_some_and(|it| !it.senses.is_empty()) {
            return Vec::new();
        }
        let words = key.split(|it: char| !it.is_alphabetic() && !matches!(it, '\'' | '-'));
        let words = Vec::from_iter(words.filter(|it| !it.is_empty()).map(|word| match word {
            "sb" => "somebody",
            "sth" => "something",
            word => word,
        }));
        let (mut rest, mut names) = (&words[..], Vec::new());
        while !rest.is_empty() {
            let first =
                |count: usize| Some((count, self.recording_of(&rest.get(..count)?.join(" "))?));
            let Some((count, file)) = (1..=LONGEST_PART).rev().find_map(first) else {
                return Vec::new();
            };
            names.push(file.name);
            rest = &rest[count..];
        }
        names
    }

    /// The name of the picture that shows a word in this Chinese meaning.
    fn picture(&self, key: &str, meaning: Option<&str>) -> Option<String> {
        let file = self.pictures_of(key).into_iter().find(|it| it.suits(meaning, is_same_thing))?;
        Some(format!("{}.svg", file.name))
    }

    /// The card with its sounds and its picture. `own_recording` is the name of one that a list has for it.
    fn with_media(&self, card: Card, own_recording: Option<&str>) -> Card {
        let (key, meaning) = (Word::search_key(&card.word), card.meaning_zh.as_deref());
        let url = |name: &str| format!("{AUDIO}{name}");
        let audio = own_recording.or_else(|| self.recording(&key, meaning)).map(url);
        let parts = if audio.is_none() { self.recordings_of_parts(&key) } else { Vec::new() };
        let picture = self.picture(&key, meaning).map(|name| format!("{PICTURES}{name}"));
        Card { audio, audio_parts: parts.into_iter().map(url).collect(), picture, ..card }
    }
}

impl MediaFile<'_> {
    /// Whether a meaning's first sense `fits` one of its senses.
    fn suits(&self, meaning: Option<&str>, fits: fn(&str, &str) -> bool) -> bool {
        let has = |first: String| self.senses.split('，').any(|sense| fits(&first, sense));
        self.senses.is_empty() || meaning.and_then(first_sense).is_some_and(has)
    }
}

/// One character inside a longer word proves nothing: 鼠标 is no 鼠, though 小狗 is a 狗.
fn is_same_thing(own: &str, sense: &str) -> bool {
    match sense.chars().count() {
        1 => own.trim_start_matches('小').trim_end_matches('子') == sense || own == sense,
        _ => own.contains(sense),
    }
}
