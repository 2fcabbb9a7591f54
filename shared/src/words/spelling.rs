//! Judging an answer, and showing where it went wrong.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::relations;
use super::word::{is_mark, is_punctuation, key_of, plain};
use crate::message::{Code, Message};
use crate::text::tidy;

/// Room for the longest entry, and for slips in typing it.
pub const MAX_ANSWER_CHARS: usize = 160;

/// Whether this is a Chinese character.
pub fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// Whether an entry is a sentence, and not a word or a phrase.
pub fn is_sentence(entry: &str) -> bool {
    entry.ends_with(['.', '?', '!']) && !["sb.", "sth.", "..."].iter().any(|it| entry.ends_with(it))
}

/// Whether `typed` spells `entry`. Case, width, accents, outer spaces and a sentence's punctuation
/// do not matter. _sb._, _sth._ and whatever the entry has in brackets may be left out. Hyphens and apostrophes count.
/// With `either_way`, each word may have its British or its American spelling.
///
/// ```
/// use shared::words::spelling::{decompose, spells};
///
/// assert!(spells("yes i do", "Yes, I do.", false, decompose));
/// assert!(spells("be good at sth", "be good at (doing) sth.", false, decompose));
/// assert!(spells("be good at", "be good at (doing) sth.", false, decompose));
/// assert!(!spells("its", "it's", false, decompose));
/// assert!(spells("favorite colors", "favourite colours", true, decompose));
/// ```
pub fn spells(typed: &str, entry: &str, either_way: bool, decompose: Decompose) -> bool {
    let is_same = |typed: &str, due: &str| {
        typed == due || (either_way && relations::is_other_spelling(typed, due))
    };
    let typed = bare(typed, decompose);
    let typed = Vec::from_iter(typed.split_whitespace());
    // Each count of typed words that could stand for as much of the entry as has been read.
    let mut counts = vec![0];
    for (index, part) in entry.split(['(', ')']).enumerate() {
        let without_brackets = if index % 2 == 1 { counts.clone() } else { Vec::new() };
        for due in bare(part, decompose).split_whitespace() {
            let in_full = written_out(due);
            let fits = |typed: &&str| is_same(typed, due) || in_full.contains(typed);
            let with_word = counts.iter().filter(|&&count| typed.get(count).is_some_and(fits));
            let with_word = Vec::from_iter(with_word.map(|count| count + 1));
            counts.retain(|count| !in_full.is_empty() && !with_word.contains(count));
            counts.extend(with_word);
        }
        counts.retain(|count| !without_brackets.contains(count));
        counts.extend(without_brackets);
    }
    !typed.is_empty() && counts.contains(&typed.len())
}

/// What a textbook's placeholder stands for. Any other word gives nothing.
fn written_out(word: &str) -> &'static [&'static str] {
    match word {
        "sb" => &["somebody", "someone"],
        "sb's" => &["somebody's", "someone's", "one's"],
        "sth" => &["something"],
        _ => &[],
    }
}

/// Refuses text that cannot be a typed answer, so that it is no miss.
pub fn check_typing(typed: &str) -> Result<(), Message> {
    if typed.chars().count() > MAX_ANSWER_CHARS {
        Err(Code::AnswerTooLong.with(MAX_ANSWER_CHARS))
    } else if typed.contains(is_han) {
        Err(Code::SwitchKeyboard.into())
    } else {
        Ok(())
    }
}

/// A text's letters in lower case, and nothing else. It keeps accents, since the tables that take them off would
/// add 70 KB to a page.
pub fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect()
}

/// Gives a text in Unicode's form NFKD, without its combining marks. A page can use the browser's tables for that.
pub type Decompose = fn(&str) -> String;

/// A [`Decompose`] with tables of its own.
pub fn decompose(text: &str) -> String {
    text.nfkd().filter(|&it| !is_combining_mark(it)).collect()
}

fn bare(text: &str, decompose: Decompose) -> String {
    let mut bare = String::new();
    let text = tidy(&decompose(&String::from_iter(text.chars().map(plain))));
    for letter in key_of(&text).replace("...", " ").chars() {
        // These have no accent to take off, yet an English keyboard lacks them all the same.
        match letter {
            'æ' => bare.push_str("ae"),
            'œ' => bare.push_str("oe"),
            'ß' => bare.push_str("ss"),
            'ø' => bare.push('o'),
            'ł' => bare.push('l'),
            'đ' => bare.push('d'),
            '.' => {}
            mark if is_punctuation(mark) => bare.push(' '),
            other => bare.push(other),
        }
    }
    tidy(&bare)
}

/// For each character of `one`, whether it is in the longest subsequence shared with `other`.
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

/// Like [`in_common`], but punctuation is never out of place, since no answer is judged by it.
pub fn in_place(one: &str, other: &str) -> Vec<bool> {
    let shared = one.chars().zip(in_common(one, other));
    shared.map(|(character, is_shared)| is_shared || is_punctuation(character)).collect()
}

/// A word's first letter and its punctuation, with `_` for each other letter.
///
/// ```
/// assert_eq!(shared::words::spelling::outline("ice-cream van"), "i__-_____ ___");
/// assert_eq!(shared::words::spelling::outline("(be) on time!"), "(b_) __ ____!");
/// ```
pub fn outline(word: &str) -> String {
    let first = word.chars().position(|it| !is_mark(it));
    let blank = |(place, it)| if Some(place) == first || is_mark(it) { it } else { '_' };
    word.chars().enumerate().map(blank).collect()
}

/// A meaning with its own word blanked out, so that it can be the question.
pub fn without_word(meaning: &str, word: &str) -> String {
    // A long word is also blanked where it starts another, as `abandon` does in `abandoned`.
    blanked(meaning, word, word.trim_matches(is_punctuation).len() > 3)
}

/// A sentence with a gap wherever it has this very word, if it does.
///
/// ```
/// use shared::words::spelling::with_gap;
///
/// assert_eq!(with_gap("Art is a part of life.", "art").unwrap(), "___ is a part of life.");
/// assert_eq!(with_gap("I like apples.", "apple"), None);
/// ```
pub fn with_gap(sentence: &str, word: &str) -> Option<String> {
    Some(blanked(sentence, word, false)).filter(|gapped| gapped != sentence)
}

fn blanked(text: &str, word: &str, may_be_prefix: bool) -> String {
    let word = word.trim_matches(is_punctuation);
    let (lower, mut masked, mut done) = (text.to_ascii_lowercase(), String::new(), 0);
    let is_letter = |it: char| it.is_ascii_alphabetic();
    for (start, found) in lower.match_indices(word.to_ascii_lowercase().as_str()) {
        let end = start + found.len();
        if !lower[..start].ends_with(is_letter)
            && (may_be_prefix || !lower[end..].starts_with(is_letter))
        {
            masked = masked + &text[done..start] + "___";
            done = end;
        }
    }
    masked + &text[done..]
}
