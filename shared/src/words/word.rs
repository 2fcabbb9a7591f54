use alloc::string::String;
use core::str::FromStr;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::LONGEST_BAND;
use crate::message::{Code, Message};
use crate::text::tidy;

const MAX_CHARS: usize = 40;

/// A word or phrase that can be typed: Latin letters, with spaces, hyphens, apostrophes or stops.
///
/// ```
/// use shared::words::Word;
///
/// let (typed, pasted): (Word, Word) = ("O'Clock".parse()?, " ｏ’ｃｌｏｃｋ".parse()?);
/// assert_eq!(pasted.as_str(), "o'clock");
/// assert_eq!(typed.key(), pasted.key());
/// # Ok::<(), shared::message::Message>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Word(String);

impl Word {
    /// The word as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What two spellings of one word have in common. Accents count: résumé is not resume.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }

    /// The start or the middle of a key, as someone searching would type it.
    pub fn search_key(text: &str) -> String {
        normalised(text).to_lowercase()
    }

    /// The band of length that games draw it from. Only a plain single word has one.
    pub fn band(&self) -> Option<u8> {
        let length = self.0.chars().count().min(LONGEST_BAND.into());
        self.0.chars().all(is_letter).then_some(length as u8)
    }

    /// Whether a word may contain this character, in any width or style of quote.
    pub fn allows(character: char) -> bool {
        let is_accent = |it| matches!(it, '\u{300}'..='\u{36f}');
        let is_allowed = |it| is_letter(it) || is_mark(it) || is_accent(it);
        core::iter::once(plain(character)).nfkc().all(is_allowed)
    }
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && matches!(character, 'A'..='\u{24f}' | '\u{1e00}'..='\u{1eff}')
}

fn is_mark(character: char) -> bool {
    matches!(character, ' ' | '-' | '\'' | '.')
}

fn plain(character: char) -> char {
    match character {
        '‘' | '’' | 'ʼ' | '′' | '´' | '`' => '\'',
        '‐' | '‑' | '–' => '-',
        other => other,
    }
}

fn normalised(text: &str) -> String {
    tidy(&text.chars().map(plain).nfkc().collect::<String>())
}

impl FromStr for Word {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let word = normalised(text);
        if let Some(stranger) = word.chars().find(|&it| !is_letter(it) && !is_mark(it)) {
            return Err(Code::WordCharacter.with(stranger));
        }
        let mut pairs = word.chars().zip(word.chars().skip(1));
        let may_touch =
            |pair| matches!(pair, ('.' | '\'', ' ' | '-') | (' ' | '-' | '.', '\'') | ('\'', '.'));
        if !word.contains(is_letter) {
            Err(Code::WordEmpty.into())
        } else if word.chars().count() > MAX_CHARS {
            Err(Code::WordTooLong.with(MAX_CHARS))
        } else if word.starts_with(['-', '.'])
            || word.ends_with('-')
            || pairs.any(|pair| is_mark(pair.0) && is_mark(pair.1) && !may_touch(pair))
        {
            Err(Code::WordPunctuation.into())
        } else {
            Ok(Self(word))
        }
    }
}
