//! Words that are spelt, said or meant alike. The tables in `tables/` are model-written.
//!
//! A line of a table is a group of words. A phrase has `_` for its spaces.

use alloc::string::String;
use alloc::vec::Vec;

/// `colour = color` goes both ways. `tyre > tire` accepts the second for the first, and not the reverse.
const SPELLINGS: &str = include_str!("tables/spellings.txt");
const HOMOPHONES: &str = include_str!("tables/homophones.txt");
/// In `bird: duck owl`, the first word could be taken for each of the others, but they not for each other.
const SYNONYMS: &str = include_str!("tables/synonyms.txt");

/// Whether `typed` is how the other side of the Atlantic spells `word`. Both are single words in lower case.
pub fn is_other_spelling(typed: &str, word: &str) -> bool {
    let is_respelt = |from: &str, to: &str| {
        let ending =
            word.strip_prefix(from).filter(|&ending| typed.strip_prefix(to) == Some(ending));
        ending.is_some_and(|ending| takes(from, ending) && takes(to, ending))
    };
    SPELLINGS.lines().any(|line| match line.split_once(" = ") {
        Some((british, american)) => is_respelt(british, american) || is_respelt(american, british),
        None => line.split_once(" > ").is_some_and(|(from, to)| is_respelt(from, to)),
    })
}

/// Whether an ending can be added to a word with no other change.
fn takes(word: &str, ending: &str) -> bool {
    match ending {
        "" => true,
        "s" => !word.ends_with('s'),
        "d" | "r" => word.ends_with('e'),
        "ed" | "ing" | "er" | "ful" | "ly" => !word.ends_with('e'),
        _ => false,
    }
}

/// The words that sound like this one, as their table writes them.
pub fn homophones(word: &str) -> Vec<&'static str> {
    grouped_with(HOMOPHONES, &table_key(word))
}

/// The words that could be taken for this one, as their table writes them.
pub(super) fn synonyms(word: &str) -> Vec<&'static str> {
    grouped_with(SYNONYMS, &table_key(word))
}

/// A word as the tables write it.
pub(super) fn table_key(word: &str) -> String {
    let kept = word.chars().filter(|&it| !super::word::is_punctuation(it));
    kept.map(|it| if it == ' ' { '_' } else { it.to_ascii_lowercase() }).collect()
}

fn grouped_with(table: &'static str, key: &str) -> Vec<&'static str> {
    let mut found = Vec::new();
    for line in table.lines().filter(|line| line.contains(key)) {
        let (general, group) = line.split_once(": ").unwrap_or(("", line));
        let is_member = group.split(' ').any(|it| it == key);
        if general == key || (general.is_empty() && is_member) {
            found.extend(group.split(' ').filter(|&it| it != key));
        } else if is_member {
            found.push(general);
        }
    }
    found
}
