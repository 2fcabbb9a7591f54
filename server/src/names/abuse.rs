//! Finds abuse in a name, in English and Chinese, through the disguises that children use.
//!
//! A name is folded to plain characters and split into words. Innocent phrases are blanked out, and
//! the rest is matched against the terms. `data/names/README.md` describes the lists.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const ALLOWED_LIST: &str = include_str!("../../data/names/allowed.txt");
const FOLD_LIST: &str = include_str!("../../data/names/folds.txt");
const SET_LIST: &str = include_str!("../../data/names/sets.txt");
const SYMBOL_LIST: &str = include_str!("../../data/names/symbols.txt");
const TERM_LISTS: [&str; 2] =
    [include_str!("../../data/names/terms-en.txt"), include_str!("../../data/names/terms-zh.txt")];

// Half boundaries also hold beside Chinese characters, which have no spaces between words.
const WORD_START: &str = r"(?-u:\b{start-half})";
const WORD_END: &str = r"(?-u:\b{end-half})";

static FOLDS: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
    let groups = entries(FOLD_LIST).flat_map(str::split_whitespace).map(str::chars);
    let pairs = groups.flat_map(|mut group| {
        let plain = group.next().expect("a group is never empty");
        group.map(move |variant| (variant, plain))
    });
    pairs.collect()
});

static ALLOWED: LazyLock<Regex> = LazyLock::new(|| {
    any_of(entries(ALLOWED_LIST).map(|phrase| format!("{WORD_START}(?:{phrase}){WORD_END}")))
});

static TERMS: LazyLock<Regex> =
    LazyLock::new(|| any_of(TERM_LISTS.into_iter().flat_map(entries).map(term_pattern)));

/// Compiles the lists on a thread of its own. That takes about 45 ms, which the first name would otherwise wait for.
pub fn prepare_filter() {
    std::thread::spawn(|| {
        LazyLock::force(&TERMS);
        LazyLock::force(&ALLOWED);
        mimalloc::collect(true);
    });
}

/// Whether a nickname, username or list name is unfit to show to children.
pub fn is_abusive(name: &str) -> bool {
    // A symbol may stand for a letter (a$$) or only keep letters apart (a$s$s), so try both.
    let without_symbols = name.replace(|c: char| !c.is_alphanumeric() && !is_invisible(c), " ");
    has_rude_symbol(name)
        || has_term(name)
        || (without_symbols != name && has_term(&without_symbols))
}

fn has_rude_symbol(name: &str) -> bool {
    let is_skin_tone = |c| ('\u{1f3fb}'..='\u{1f3ff}').contains(&c);
    let name = name.replace(|c: char| c.is_whitespace() || is_invisible(c) || is_skin_tone(c), "");
    entries(SYMBOL_LIST).any(|symbol| name.contains(symbol))
}

fn has_term(name: &str) -> bool {
    let words = split_words(fold(name));
    let words = ALLOWED.replace_all(&words, "/");
    // A number that stands alone starts no word: "Room 455", "Unit 5 Ex 2".
    let mut first_words =
        TERMS.find_iter(&words).filter_map(|term| term.as_str().split(' ').next());
    first_words.any(|word| word.contains(|c: char| c != '-' && !c.is_ascii_digit()))
}

/// Undoes full width, accents, look-alike letters and traditional characters. Keeps the case.
fn fold(name: &str) -> impl Iterator<Item = char> {
    let plain = |c| FOLDS.get(&c).copied().unwrap_or(c);
    name.nfkd().filter(|&c| !is_invisible(c)).map(plain)
}

fn is_invisible(c: char) -> bool {
    is_combining_mark(c)
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

#[derive(Clone, Copy, PartialEq)]
enum CharKind {
    Upper,
    Lower,
    Digit,
    LeetSymbol,
    OtherScript,
    Separator,
}

/// Lower-cases the text, with a space between words and a hyphen where a word changes between
/// letters, digits and symbols: `BigSh1t...99` becomes `big sh-1-t 99`.
fn split_words(chars: impl Iterator<Item = char>) -> String {
    use CharKind::*;
    let mut words = String::new();
    let mut previous = Separator;
    let mut chars = chars.peekable();
    while let Some(c) = chars.next() {
        let kind = match c {
            'A'..='Z' => Upper,
            'a'..='z' => Lower,
            '*' if matches!(previous, Upper | Lower) => previous,
            '0'..='9' => Digit,
            '@' | '$' | '!' | '|' | '+' | '#' => LeetSymbol,
            _ if c.is_alphabetic() => OtherScript,
            _ => Separator,
        };
        let lower_follows = chars.peek().is_some_and(char::is_ascii_lowercase);
        match (previous, kind) {
            (Separator, _) | (Upper, Lower) => {}
            (_, Separator) | (Lower, Upper) => words.push(' '),
            (Upper, Upper) if lower_follows && c != '*' => words.push(' '),
            _ if previous != kind => words.push('-'),
            _ => {}
        }
        if kind != Separator {
            words.push(c.to_ascii_lowercase());
        }
        previous = kind;
    }
    words
}

/// A term may be spread over several words, or lie inside one where `~` allows that. It may not do
/// both at once, or it would be found across the join of two innocent words.
fn term_pattern(line: &str) -> String {
    let term = expand_sets(line.trim_matches('~'));
    let spread = format!("{WORD_START}(?:{}){WORD_END}", with_disguises(&term, "[ -]?"));
    if !line.contains('~') {
        return spread;
    }
    let start = if line.starts_with('~') { "" } else { WORD_START };
    let end = if line.ends_with('~') { "" } else { WORD_END };
    format!("{spread}|{start}(?:{}){end}", with_disguises(&term, "-?"))
}

fn expand_sets(term: &str) -> String {
    entries(SET_LIST).fold(term.to_owned(), |term, line| {
        let (name, members) = line.split_once(": ").expect("a set is written `name: members`");
        term.replace(&format!("{{{name}}}"), &format!("({members})"))
    })
}

/// Turns a term into a pattern whose letters may be swapped, repeated and followed by `gap`.
fn with_disguises(term: &str, gap: &str) -> String {
    let pattern = |c: char| match c {
        ' ' => String::new(),
        '(' => "(?:".to_owned(),
        ')' | '|' | '?' | '^' => c.to_string(),
        '_' => format!("(?:{WORD_START}[a-z]+ ?)"),
        '$' => "[ 0-9-]*$".to_owned(),
        'a'..='z' => format!("(?:(?:[{c}{}]{gap})+)", stand_ins(c)),
        'A'..='Z' => c.to_ascii_lowercase().to_string(),
        '0'..='9' | '!' | '*' => format!("(?:[{c}]-?)"),
        _ => format!("(?:(?:{c}[ 0-9-]*)+)"),
    };
    term.chars().map(pattern).collect()
}

/// What a child may type in place of a letter.
fn stand_ins(letter: char) -> &'static str {
    match letter {
        'a' => "4@*#",
        'b' => "8",
        'c' | 'k' | 'n' => "*",
        'e' => "3*#",
        'g' => "69*",
        'h' => "*#",
        'i' => "1!|*#",
        'l' => "1|",
        'o' => "0@*#",
        's' => "5$*",
        't' => "7+*",
        'u' => "v@*#",
        _ => "",
    }
}

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn any_of(patterns: impl Iterator<Item = String>) -> Regex {
    let pattern = patterns.collect::<Vec<_>>().join("|");
    // The default cache is too small for this many terms, and matching slows down without it.
    RegexBuilder::new(&pattern).dfa_size_limit(16 << 20).build().expect("the lists are well formed")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn cases(file: &str) -> impl Iterator<Item = &str> {
        entries(file).flat_map(|line| line.split(" ; "))
    }

    #[track_caller]
    fn assert_all_pass<T: AsRef<str>>(names: impl Iterator<Item = T>) {
        let names: Vec<_> = names.collect();
        assert!(!names.is_empty());
        let refused: Vec<_> = names.iter().map(T::as_ref).filter(|name| is_abusive(name)).collect();
        assert!(refused.is_empty(), "refused: {refused:?}");
    }

    #[test]
    fn disguised_abuse_is_refused() {
        let names = cases(include_str!("../../data/names/cases/abusive.txt"));
        let missed: Vec<_> = names.filter(|name| !is_abusive(name)).collect();
        assert!(missed.is_empty(), "missed: {missed:?}");
    }

    #[test]
    fn names_from_english_speaking_classrooms_pass() {
        assert_all_pass(cases(include_str!("../../data/names/cases/english.txt")));
    }

    #[test]
    fn chinese_names_pass() {
        assert_all_pass(cases(include_str!("../../data/names/cases/chinese.txt")));
    }

    #[test]
    fn pinyin_names_pass_spaced_joined_and_camel_cased() {
        let names = cases(include_str!("../../data/names/cases/pinyin.txt"));
        assert_all_pass(names.flat_map(|name| {
            let camel_cased = name.replace(' ', "");
            [name.to_owned(), camel_cased.to_lowercase(), camel_cased]
        }));
    }

    #[test]
    fn list_names_and_harmless_nicknames_pass() {
        assert_all_pass(cases(include_str!("../../data/names/cases/harmless.txt")));
    }

    #[test]
    fn plain_numbers_pass() {
        assert_all_pass(
            (0..1500).flat_map(|n| [format!("{n}"), format!("pupil{n}"), format!("学号{n}")]),
        );
    }

    #[test]
    fn class_names_pass() {
        let classes =
            (1..=12).flat_map(|year| ('A'..='H').map(move |form| format!("{year}{form}")));
        assert_all_pass(classes.flat_map(|class| [format!("Class {class}"), format!("{class}班")]));
    }

    #[test]
    fn bank_words_that_children_may_draw_pass() {
        let adult: HashSet<_> = entries(include_str!("../../data/adult-words.txt")).collect();
        let rows = include_str!("../../data/words.tsv").lines().skip(1);
        let words = rows.filter_map(|row| row.split('\t').next());
        assert_all_pass(words.filter(|word| !adult.contains(word)));
    }

    #[test]
    fn words_split_at_separators_capitals_and_digits() {
        assert_eq!(split_words("BigSh1t...99".chars()), "big sh-1-t 99");
        assert_eq!(split_words("*XMLFile的f**k".chars()), "xml file-的-f**k");
    }

    #[test]
    fn terms_name_only_sets_that_exist() {
        for term in TERM_LISTS.into_iter().flat_map(entries) {
            assert!(!expand_sets(term).contains('{'), "{term}");
        }
    }
}
