use alloc::string::String;
use core::str::FromStr;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::{Word, tidy};

/// The longest that a phonetic or a meaning may be.
pub const MAX_GLOSS_CHARS: usize = 1000;
const MAX_NAME_CHARS: usize = 60;

/// A word with whatever is known about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// The word.
    pub word: Word,
    /// How it sounds, without brackets or slashes around it.
    pub phonetic: Option<String>,
    /// What it means, in Chinese.
    pub meaning_zh: Option<String>,
    /// What it means, in English.
    pub meaning_en: Option<String>,
}

/// A phonetic or a meaning is past [`MAX_GLOSS_CHARS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a phonetic or a meaning has at most {MAX_GLOSS_CHARS} characters")]
pub struct GlossTooLong;

impl Entry {
    /// Tidies each part, and leaves out those that are blank.
    pub fn new(word: Word, phonetic: &str, zh: &str, en: &str) -> Result<Self, GlossTooLong> {
        let gloss = |text: &str| match tidy(text) {
            text if text.chars().count() > MAX_GLOSS_CHARS => Err(GlossTooLong),
            text => Ok(Some(text).filter(|text| !text.is_empty())),
        };
        let phonetic = tidy(phonetic);
        let bare = phonetic.trim_matches(['[', ']', '/', '［', '］', '【', '】', ' ']);
        // Two bracketed forms in one cell keep their brackets, or they would run together.
        let phonetic = if bare.contains(['[', ']', '/']) { &phonetic } else { bare };
        Ok(Self {
            word,
            phonetic: gloss(phonetic)?,
            meaning_zh: gloss(zh)?,
            meaning_en: gloss(en)?,
        })
    }

    /// Whether it is a word and nothing more.
    pub fn is_bare(&self) -> bool {
        self.phonetic.is_none() && self.meaning_zh.is_none() && self.meaning_en.is_none()
    }
}

/// The name of a list of words, in any language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ListName(String);

/// A list's name is blank or too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a list's name has 1 to {MAX_NAME_CHARS} characters, and a letter or digit among them")]
pub struct ListNameError;

impl ListName {
    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What two spellings of one name have in common.
    pub fn key(&self) -> String {
        self.0.nfkc().flat_map(char::to_lowercase).collect()
    }
}

impl FromStr for ListName {
    type Err = ListNameError;

    fn from_str(text: &str) -> Result<Self, ListNameError> {
        let name = tidy(text);
        let is_valid =
            name.contains(char::is_alphanumeric) && name.chars().count() <= MAX_NAME_CHARS;
        if is_valid { Ok(Self(name)) } else { Err(ListNameError) }
    }
}
