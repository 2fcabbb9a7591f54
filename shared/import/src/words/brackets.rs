//! What round brackets in or after a word stand for.

use shared::words::Word;

use super::gloss::{is_part_of_speech, starts_gloss, starts_phonetic};
use crate::pattern;

pattern! {
    /// The small words that a phrase may have or do without.
    OPTIONAL_WORDS = concat!(
        r"^(?:(?:a|an|the|be|do|doing|sb|sth|somebody|something|someone|one['’]s|sb\.?['’]s|oneself|that",
        r"|about|at|by|down|for|from|in|into|of|off|on|out|over|to|up|with)(?-u:\b)[ .…]*)+$",
    )
}
pattern! {
    /// A sense's number, or another form or spelling under its label.
    NOTE = r"^(?:\d{1,2}$|(?:[复過过比最美英缩也亦=＝]\p{Han}*|pl(?-u:\b)|AmE|BrE|also )[ .:：]*[a-zA-Z])"
}

pub enum Bracket {
    /// Words of the phrase: `do (one's) homework`.
    Phrase,
    /// Something that an entry does not keep: `sit (sat, sat)`, `colo(u)r`, `match (2)`.
    Aside,
    /// The start of the meaning: `otter (a river animal)`, `surprise (使)惊讶`.
    Meaning,
}

/// What is inside the brackets that text starts with, and what follows them.
pub fn enclosed(text: &str) -> Option<(&str, &str)> {
    let (inside, after) = text.strip_prefix(['(', '（'])?.split_once([')', '）'])?;
    Some((inside.trim(), after))
}

/// Whether text opens more brackets than it closes.
pub fn are_open(text: &str) -> bool {
    text.matches(['(', '（']).count() > text.matches([')', '）']).count()
}

pub fn role(before: &str, inside: &str, after: &str) -> Bracket {
    let following = after.trim_start();
    let is_last = !following.starts_with(char::is_alphabetic) || starts_gloss(following);
    let touches_before = before.ends_with(char::is_alphabetic);
    let touches_after = !is_last && after.starts_with(char::is_alphabetic);
    // The `a` of `an(a)emia` is a letter, and that of `on(a)vacation` a word.
    let is_digraph = inside == "a" && after.starts_with('e');
    // No phrase ends with an article, so in `a (an)` it is another form.
    let is_form = is_last && ["a", "an"].contains(&inside);

    if OPTIONAL_WORDS.is_match(inside) && !is_digraph && !is_form {
        Bracket::Phrase
    } else if NOTE.is_match(inside) {
        Bracket::Aside
    } else if is_part_of_speech(inside) && is_last || !inside.chars().all(Word::allows) {
        if starts_phonetic(following) { Bracket::Aside } else { Bracket::Meaning }
    } else if touches_before && touches_after {
        if inside.len() > 2 { Bracket::Phrase } else { Bracket::Aside }
    } else if !is_last {
        let is_aside = touches_before || touches_after || inside.contains([',', '，']);
        if is_aside { Bracket::Aside } else { Bracket::Phrase }
    } else if !touches_before && after.starts_with(['.', '?', '!']) {
        Bracket::Phrase
    } else if following.is_empty()
        && !inside.starts_with(char::is_uppercase)
        && is_definition(before, inside)
    {
        Bracket::Meaning
    } else {
        Bracket::Aside
    }
}

/// Other forms are single words, or are as many words as the phrase and start as it does.
fn is_definition(word: &str, inside: &str) -> bool {
    let is_form = |form: &str| {
        !form.contains(' ')
            || (form.get(..1) == word.get(..1)
                && form.matches(' ').count() == word.trim().matches(' ').count())
    };
    !inside.split([',', '，']).map(str::trim).all(is_form)
}
