//! Judging an answer, and showing where it went wrong.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Word;
use crate::message::{Code, Message};

const MAX_ANSWER_CHARS: usize = 80;

/// Whether this is a Chinese character.
pub fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// Whether `typed` spells `word`. Case, width, accents and outer spaces do not matter.
pub fn spells(typed: &str, word: &str) -> bool {
    bare(typed) == bare(word)
}

/// Like [`spells`], but refuses what is no answer at all, and so no miss.
pub fn judge(typed: &str, word: &str) -> Result<bool, Message> {
    if typed.chars().count() > MAX_ANSWER_CHARS {
        Err(Code::AnswerTooLong.with(MAX_ANSWER_CHARS))
    } else if typed.contains(is_han) {
        Err(Code::SwitchKeyboard.into())
    } else {
        Ok(spells(typed, word))
    }
}

fn bare(text: &str) -> String {
    let mut bare = String::new();
    for letter in Word::search_key(text).nfd().filter(|&it| !is_combining_mark(it)) {
        // These have no accent to take off, yet an English keyboard lacks them all the same.
        match letter {
            'æ' => bare.push_str("ae"),
            'œ' => bare.push_str("oe"),
            'ß' => bare.push_str("ss"),
            'ø' => bare.push('o'),
            'ł' => bare.push('l'),
            'đ' => bare.push('d'),
            other => bare.push(other),
        }
    }
    bare
}

/// For each character of `one`, whether it is among the most that `other` has in the same order.
///
/// ```
/// use shared::words::spelling::in_common;
///
/// assert_eq!(in_common("otter", "Oter"), [true, true, false, true, true]);
/// ```
pub fn in_common(one: &str, other: &str) -> Vec<bool> {
    let [one, other] = [one, other].map(|it| it.to_ascii_lowercase().chars().collect::<Vec<_>>());
    // `longest[i][j]` is the most that `one[i..]` and `other[j..]` have in common.
    let mut longest = vec![vec![0; other.len() + 1]; one.len() + 1];
    for i in (0..one.len()).rev() {
        for j in (0..other.len()).rev() {
            let without = longest[i + 1][j].max(longest[i][j + 1]);
            longest[i][j] = if one[i] == other[j] { longest[i + 1][j + 1] + 1 } else { without };
        }
    }
    let (mut shared, mut j) = (Vec::new(), 0);
    while shared.len() < one.len() {
        let i = shared.len();
        if other.get(j) == Some(&one[i]) {
            shared.push(true);
            j += 1;
        } else if j < other.len() && longest[i][j + 1] > longest[i + 1][j] {
            j += 1;
        } else {
            shared.push(false);
        }
    }
    shared
}

/// A word's first letter and its punctuation, with `_` for each other letter.
///
/// ```
/// assert_eq!(shared::words::spelling::outline("ice-cream van"), "i__-_____ ___");
/// ```
pub fn outline(word: &str) -> String {
    let blank = |(place, it)| if place == 0 || "-' .".contains(it) { it } else { '_' };
    word.chars().enumerate().map(blank).collect()
}

/// A meaning with its own word blanked out, so that it can be the question.
pub fn without_word(meaning: &str, word: &str) -> String {
    let (lower, mut masked, mut done) = (meaning.to_ascii_lowercase(), String::new(), 0);
    let is_letter = |it: char| it.is_ascii_alphabetic();
    for (start, found) in lower.match_indices(word.to_ascii_lowercase().as_str()) {
        let end = start + found.len();
        // A longer word gives itself away at the start of another too, as in `abandoned`.
        if !lower[..start].ends_with(is_letter)
            && (found.len() > 3 || !lower[end..].starts_with(is_letter))
        {
            masked = masked + &meaning[done..start] + "___";
            done = end;
        }
    }
    masked + &meaning[done..]
}
