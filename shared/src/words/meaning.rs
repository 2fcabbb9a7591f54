//! Reading a meaning such as `n. 熊；v. 忍受，承受`, as the bank and teachers write them.

use alloc::string::String;
use alloc::vec::Vec;

use super::spelling::is_han;

const BETWEEN_GROUPS: [char; 2] = ['；', ';'];

/// The part of speech that a meaning starts with, or nothing. Every kind of verb is `v`.
pub fn part_of_speech(meaning: &str) -> &str {
    let label = meaning.split_once('.').map_or("", |(label, _)| label);
    match label {
        "vt" | "vi" => "v",
        "a" => "adj",
        _ if label.len() <= 6 && label.bytes().all(|it| it.is_ascii_lowercase()) => label,
        _ => "",
    }
}

/// A meaning as far as its first semicolon, without its parts of speech.
///
/// ```
/// assert_eq!(shared::words::meaning::gist("vt. & vi. 借，借用；n. 借款"), "借，借用");
/// ```
pub fn gist(meaning: &str) -> &str {
    without_label(meaning)
        .split(BETWEEN_GROUPS)
        .map(str::trim)
        .find(|it| !it.is_empty())
        .unwrap_or(meaning)
}

/// A meaning without the parts of speech that it starts with.
pub fn without_label(meaning: &str) -> &str {
    let mut rest = meaning;
    while !part_of_speech(rest).is_empty() {
        rest = rest
            .split_once('.')
            .map_or("", |(_, rest)| rest.trim_start_matches([' ', '&', '/', ',']));
    }
    rest
}

/// The Chinese senses in a meaning, without the notes and endings by which two writers would differ.
///
/// ```
/// assert_eq!(shared::words::meaning::senses("adj. 高兴的，（口）快乐的；v. 使……高兴"), ["高兴", "快乐", "使高兴"]);
/// ```
pub fn senses(meaning: &str) -> Vec<String> {
    let without_notes = meaning.split(['(', ')', '（', '）', '[', ']', '【', '】']).step_by(2);
    let text = String::from_iter(without_notes).replace("...", "");
    let sense = |part: &str| {
        let sense = String::from_iter(part.chars().filter(|&it| is_han(it)));
        // 土地 and 目的 keep their last character.
        let stem = sense.strip_suffix('的').filter(|&stem| !stem.is_empty() && stem != "目");
        let stem = stem.or(sense.strip_suffix('地').filter(|stem| stem.chars().count() > 1));
        String::from(stem.unwrap_or(&sense))
    };
    text.split(['；', ';', '，', ',', '、', '/', '.'])
        .map(sense)
        .filter(|it| !it.is_empty())
        .collect()
}

/// The first of the [`senses`].
pub fn first_sense(meaning: &str) -> Option<String> {
    senses(meaning).into_iter().next()
}
