use alloc::string::String;
use core::str::FromStr;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::tidy;

const MAX_CHARS: usize = 40;

/// A word or phrase that can be typed: Latin letters, with spaces, hyphens, apostrophes or stops.
///
/// ```
/// use shared::words::Word;
///
/// let (typed, pasted): (Word, Word) = ("O'Clock".parse()?, " ｏ’ｃｌｏｃｋ".parse()?);
/// assert_eq!(pasted.as_str(), "o'clock");
/// assert_eq!(typed.key(), pasted.key());
/// # Ok::<(), shared::words::WordError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Word(String);

/// Why some text is not a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WordError {
    /// It has no letters.
    #[error("no word was found in it")]
    Empty,
    /// It is too long.
    #[error("a word has at most {MAX_CHARS} characters")]
    TooLong,
    /// It has this character.
    #[error("a word cannot contain “{0}”")]
    Character(char),
    /// Its punctuation is doubled or out of place.
    #[error("a word cannot have punctuation there")]
    Punctuation,
}

impl Word {
    /// The word as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What two spellings of one word have in common. Accents count: résumé is not resume.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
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

impl FromStr for Word {
    type Err = WordError;

    fn from_str(text: &str) -> Result<Self, WordError> {
        let word = tidy(&text.chars().map(plain).nfkc().collect::<String>());
        if let Some(stranger) = word.chars().find(|&it| !is_letter(it) && !is_mark(it)) {
            return Err(WordError::Character(stranger));
        }
        let mut pairs = word.chars().zip(word.chars().skip(1));
        let may_touch =
            |pair| matches!(pair, ('.' | '\'', ' ' | '-') | (' ' | '-' | '.', '\'') | ('\'', '.'));
        if !word.contains(is_letter) {
            Err(WordError::Empty)
        } else if word.chars().count() > MAX_CHARS {
            Err(WordError::TooLong)
        } else if word.starts_with(['-', '.'])
            || word.ends_with('-')
            || pairs.any(|pair| is_mark(pair.0) && is_mark(pair.1) && !may_touch(pair))
        {
            Err(WordError::Punctuation)
        } else {
            Ok(Self(word))
        }
    }
}
