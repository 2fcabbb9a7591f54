use alloc::string::String;
use core::str::FromStr;
use serde::Serialize;

use super::Word;
use crate::message::{Code, Message};
use crate::text::{self, tidy};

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

impl Entry {
    /// Tidies each part, and leaves out those that are blank.
    pub fn new(word: Word, phonetic: &str, zh: &str, en: &str) -> Result<Self, Message> {
        let gloss = |text: &str| match tidy(text) {
            text if text.chars().count() > MAX_GLOSS_CHARS => {
                Err(Code::GlossTooLong.with(MAX_GLOSS_CHARS))
            }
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

    /// From a word, and its phonetic, Chinese and English meanings, as a request gives them.
    pub fn parse(word: &str, glosses: [Option<String>; 3]) -> Result<Self, Message> {
        let [phonetic, zh, en] = glosses.map(Option::unwrap_or_default);
        Self::new(word.parse()?, &phonetic, &zh, &en)
    }

    /// Whether it is a word and nothing more.
    pub fn is_bare(&self) -> bool {
        self.phonetic.is_none() && self.meaning_zh.is_none() && self.meaning_en.is_none()
    }
}

/// The name of a list of words, in any language.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ListName(String);

impl ListName {
    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What two spellings of one name have in common.
    pub fn key(&self) -> String {
        text::key(&self.0)
    }
}

impl FromStr for ListName {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        text::within(text, MAX_NAME_CHARS)
            .filter(|name| name.contains(char::is_alphanumeric))
            .map(Self)
            .ok_or_else(|| Code::ListNameInvalid.with(MAX_NAME_CHARS))
    }
}
