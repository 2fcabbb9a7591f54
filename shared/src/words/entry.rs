use alloc::string::String;
use core::str::FromStr;
use serde::Serialize;

use super::Word;
use super::meaning::{first_sense, senses};
use crate::message::{Code, Message};
use crate::text::{self, tidy};

/// The longest that a gloss may be: a phonetic, a meaning, a sentence or its translation.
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
    /// A sentence that uses it.
    pub example: Option<String>,
    /// That sentence, in Chinese.
    pub example_zh: Option<String>,
}

impl Entry {
    /// Tidies each part, and leaves out those that are blank.
    pub fn new(word: Word, phonetic: &str, zh: &str, en: &str) -> Result<Self, Message> {
        let phonetic = tidy(phonetic);
        let bare = phonetic.trim_matches(['[', ']', '/', '［', '］', '【', '】', ' ']);
        // Two bracketed forms in one cell keep their brackets, or they would run together.
        let phonetic = if bare.contains(['[', ']', '/']) { &phonetic } else { bare };
        Ok(Self {
            word,
            phonetic: gloss(phonetic)?,
            meaning_zh: gloss(zh)?,
            meaning_en: gloss(en)?,
            example: None,
            example_zh: None,
        })
    }

    /// The same entry with this sentence and its translation.
    pub fn with_example(self, example: &str, zh: &str) -> Result<Self, Message> {
        Ok(Self { example: gloss(example)?, example_zh: gloss(zh)?, ..self })
    }

    /// From a word and its glosses as a request gives them, in the order of [`Self::glosses`].
    pub fn parse(word: &str, glosses: [Option<String>; 5]) -> Result<Self, Message> {
        let [phonetic, zh, en, example, example_zh] = glosses.map(Option::unwrap_or_default);
        Self::new(word.parse()?, &phonetic, &zh, &en)?.with_example(&example, &example_zh)
    }

    /// All but the word.
    pub fn glosses(&self) -> [&Option<String>; 5] {
        [&self.phonetic, &self.meaning_zh, &self.meaning_en, &self.example, &self.example_zh]
    }

    /// This entry of a list, with what it takes from the bank's. One that has either meaning takes neither of the
    /// bank's, and takes the sentence only if that shows the same sense.
    pub fn over(&self, bank: &Self) -> Self {
        let mut entry = self.clone();
        entry.phonetic = entry.phonetic.or(bank.phonetic.clone());
        let has_meaning = self.meaning_zh.is_some() || self.meaning_en.is_some();
        if !has_meaning {
            (entry.meaning_zh, entry.meaning_en) =
                (bank.meaning_zh.clone(), bank.meaning_en.clone());
        }
        let shown = bank.meaning_zh.as_deref().and_then(first_sense);
        let has_sense = self
            .meaning_zh
            .as_deref()
            .zip(shown)
            .is_some_and(|(own, it)| senses(own).contains(&it));
        if self.example.is_none() && self.example_zh.is_none() && (!has_meaning || has_sense) {
            (entry.example, entry.example_zh) = (bank.example.clone(), bank.example_zh.clone());
        }
        entry
    }

    /// Whether it is a word and nothing more.
    pub fn is_bare(&self) -> bool {
        self.glosses().iter().all(|gloss| gloss.is_none())
    }
}

fn gloss(text: &str) -> Result<Option<String>, Message> {
    match tidy(text) {
        text if text.chars().count() > MAX_GLOSS_CHARS => {
            Err(Code::GlossTooLong.with(MAX_GLOSS_CHARS))
        }
        text => Ok(Some(text).filter(|text| !text.is_empty())),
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

    /// As much of a title as makes a name.
    pub fn cut_short(title: &str) -> Result<Self, Message> {
        String::from_iter(title.chars().take(MAX_NAME_CHARS)).parse()
    }

    /// Another list's name with a number after it, cut short if need be.
    pub fn numbered(name: &str, number: u32) -> Self {
        let suffix = alloc::format!(" ({number})");
        Self(name.chars().take(MAX_NAME_CHARS - suffix.len()).collect::<String>() + &suffix)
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
