//! Finds the several entries that a word processor or a chat puts on one line.

use std::sync::LazyLock;

use regex::Regex;

use super::line::{self, pattern};

/// Each ends where the next entry could start.
static AFTER_MEANING: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Han}[）)。；;]*\s+"));
static AFTER_WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[a-zA-Z\]/]\s+"));
static GAP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s{3,}|[\u{3000}\t]+|\s+\d+[.、)）]"));

/// The entries of a line that has no separator, each as a line of its own.
pub fn pieces(text: &str) -> Vec<String> {
    let soft_lines = text.split(['\u{b}', '\u{c}', '\u{2028}']);
    soft_lines
        .flat_map(|text| if line::has_chinese(text) { with_meanings(text) } else { bare(text) })
        .collect()
}

/// Cuts a typed line at each comma or the like, except those inside a meaning.
pub fn listed(text: &str) -> Vec<&str> {
    let (mut entries, mut start) = (Vec::new(), 0);
    // After a colon, the rest of the line is a meaning in English.
    let colon = text.find(':').unwrap_or(text.len());
    for (at, mark) in text[..colon].match_indices([',', '，', '、', ';', '；', '\t']) {
        let rest = text[at + mark.len()..].trim_start();
        let goes_on =
            rest.starts_with(|it: char| !it.is_ascii_digit()) && line::starts_with_meaning(rest);
        if !goes_on
            && !rest.starts_with(['[', '/'])
            && text[start..at].contains(char::is_alphabetic)
        {
            entries.push(&text[std::mem::replace(&mut start, at + mark.len())..at]);
        }
    }
    entries.push(&text[start..]);
    entries
}

/// `apple 苹果 banana 香蕉`, or `苹果 apple 香蕉 banana`.
fn with_meanings(text: &str) -> Vec<String> {
    let is_reversed = line::starts_with_meaning(text);
    let is_entry = |piece: &str| {
        let is_whole =
            |parts: line::Parts| parts.word.as_str().len() > 2 && line::has_chinese(parts.meaning);
        line::starts_with_meaning(piece) == is_reversed
            && line::split(piece.trim()).is_ok_and(is_whole)
    };
    let ends =
        if is_reversed { &AFTER_WORD } else { &AFTER_MEANING }.find_iter(text).map(|it| it.end());
    let (mut pieces, mut start) = (Vec::<String>::new(), 0);
    for end in ends.chain([text.len()]) {
        let piece = &text[std::mem::replace(&mut start, end)..end];
        match pieces.last_mut() {
            Some(last) if !is_entry(piece) => last.push_str(piece),
            _ => pieces.push(piece.into()),
        }
    }
    pieces
}

/// `apple    banana    pear`
fn bare(text: &str) -> Vec<String> {
    let cells: Vec<_> = GAP.split(text).filter(|cell| cell.contains(char::is_alphabetic)).collect();
    let is_bare = |cell: &&str| line::split(cell.trim()).is_ok_and(|parts| parts.is_bare());
    match cells[..] {
        [word, meaning] if is_bare(&word) && meaning.split_whitespace().count() > 2 => {
            vec![format!("{word}: {meaning}")]
        }
        [_, _, ..] if cells.iter().all(|it| is_bare(it) && !line::is_part_of_speech(it)) => {
            cells.into_iter().map(String::from).collect()
        }
        _ => vec![text.into()],
    }
}
