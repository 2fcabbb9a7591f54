use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::LONGEST_BAND;
use crate::message::{Code, Message};
use crate::text::tidy;

const MAX_CHARS: usize = 120;
/// Games never draw a word that is longer than this.
const MAX_DRAWN_CHARS: usize = 40;

/// A word, phrase or sentence that can be typed: Latin letters, with a textbook's punctuation.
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
        key_of(&self.0)
    }

    /// The start or the middle of a key, as someone searching would type it.
    pub fn search_key(text: &str) -> String {
        key_of(&normalised(text))
    }

    /// The band of length that games draw it from. Only a plain single word has one.
    pub fn band(&self) -> Option<u8> {
        let length = self.0.chars().count();
        (length <= MAX_DRAWN_CHARS && self.0.chars().all(is_letter))
            .then_some(length.min(LONGEST_BAND.into()) as u8)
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

pub(super) fn is_mark(character: char) -> bool {
    matches!(character, ' ' | '-' | '\'') || is_punctuation(character)
}

/// A mark that belongs to a sentence, and not to the spelling of its words.
pub(super) fn is_punctuation(character: char) -> bool {
    matches!(character, '.' | ',' | '?' | '!' | '…' | '(' | ')')
}

pub(super) fn plain(character: char) -> char {
    match character {
        '‘' | '’' | 'ʼ' | '′' | '´' | '`' => '\'',
        '‐' | '‑' | '–' => '-',
        other => other,
    }
}

fn normalised(text: &str) -> String {
    if text.bytes().all(|it| it.is_ascii_alphabetic()) {
        return text.into();
    }
    let mut normal = String::with_capacity(text.len());
    // NFKC would turn an ellipsis into three full stops.
    for part in text.split_inclusive('…') {
        normal.extend(part.trim_end_matches('…').chars().map(plain).nfkc());
        normal.extend(part.ends_with('…').then_some('…'));
    }
    tidy(&normal)
}

/// Every way to type an ellipsis, with or without spaces around it, gives the same key.
pub(super) fn key_of(word: &str) -> String {
    let key = word.to_lowercase();
    if !key.contains("..") && !key.contains('…') {
        return key;
    }
    let key = key.replace('…', "...");
    let parts: Vec<_> = key.split("..").map(|it| it.trim_start_matches('.').trim()).collect();
    let is_kept = |&(index, part): &(usize, &&str)| {
        !part.is_empty() || index == 0 || index + 1 == parts.len()
    };
    Vec::from_iter(parts.iter().enumerate().filter(is_kept).map(|(_, part)| *part)).join("...")
}

fn may_follow(first: char, second: char) -> bool {
    match (first, second) {
        // Brackets go around whole words.
        (_, '(') => first == ' ',
        (' ' | '(' | '-' | ',', ')') => false,
        (')', _) => second == ' ' || is_punctuation(second),
        // In `na?ve`, the file has lost a letter.
        ('?' | '!', _) => !second.is_lowercase() && !matches!(second, '-' | ','),
        ('.' | '\'', '-') | ('-', '\'') => true,
        (_, '-') | ('-', _) => is_letter(first) || is_letter(second),
        (',', ',' | '.' | '?' | '!') | ('\'', '\'') => false,
        _ => true,
    }
}

fn is_well_punctuated(word: &str) -> bool {
    let brackets = || word.chars().filter(|it| matches!(it, '(' | ')'));
    !word.starts_with(['-', ',', '?', '!'])
        && (!word.starts_with('.') || word.starts_with("..."))
        && !word.ends_with(['-', ','])
        && brackets().count() % 2 == 0
        && brackets().zip("()".chars().cycle()).all(|(found, due)| found == due)
        && word.chars().zip(word.chars().skip(1)).all(|(first, second)| may_follow(first, second))
}

impl FromStr for Word {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let word = normalised(text);
        if let Some(stranger) = word.chars().find(|&it| !is_letter(it) && !is_mark(it)) {
            Err(Code::WordCharacter.with(stranger))
        } else if !word.contains(is_letter) {
            Err(Code::WordEmpty.into())
        } else if word.chars().count() > MAX_CHARS {
            Err(Code::WordTooLong.with(MAX_CHARS))
        } else if word.contains(is_mark) && !is_well_punctuated(&word) {
            Err(Code::WordPunctuation.into())
        } else {
            Ok(Self(word))
        }
    }
}
