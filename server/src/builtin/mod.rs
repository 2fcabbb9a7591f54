//! The words and lists that come with Recess. `data/README.md` gives their sources.

pub mod media;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};
use shared::api::SchoolLevel;
use shared::message::Message;
use shared::words::{Entry, ListName, Word};

/// Goes up whenever the data changes after a release, so that existing databases get the change.
pub const EDITION: u32 = 2;

/// The keys of words that stay in their lists, and are never drawn at random.
pub static ADULT_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let lines = include_str!("../../data/adult-words.txt").lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
});

/// The notices that must go wherever the words go.
pub const CREDITS: &str = concat!(
    "The built-in words, their ranks and their exams are from ECDICT, chosen with SCOWL.\n",
    "Their meanings, definitions and sentences are model-written, and the phonetics model-checked.\n",
    "The recordings are made with Kokoro, by hexgrad, which is under the Apache License 2.0.\n",
    "The pictures are from Twemoji, by Twitter, Inc. and other contributors, under CC BY 4.0\n",
    "(https://creativecommons.org/licenses/by/4.0/).\n",
    "A server that began with release 0.1.0 may also have definitions from WordNet 3.1.\n\n",
    include_str!("../../data/licenses/ECDICT-MIT.txt"),
    "\n",
    include_str!("../../data/licenses/WordNet-3.1.txt"),
    "\n",
    include_str!("../../data/licenses/SCOWL.txt"),
);

const WORDS: &str = include_str!("../../data/words.tsv");
const LISTS: &str = include_str!("../../data/lists.tsv");

/// The data's exam tags, and the lists that they become.
const EXAMS: [(&str, &str); 8] = [
    ("zk", "中考"),
    ("gk", "高考"),
    ("cet4", "CET-4"),
    ("cet6", "CET-6"),
    ("ky", "考研"),
    ("ielts", "IELTS"),
    ("toefl", "TOEFL"),
    ("gre", "GRE"),
];

pub struct Bank {
    pub words: Vec<BuiltInWord>,
    /// In the order in which they are shown.
    pub lists: Vec<List>,
}

pub struct BuiltInWord {
    pub entry: Entry,
    /// 1 is the commonest. Names, phrases and the other words that edition 2 brought have none.
    pub rank: Option<u32>,
    pub level: SchoolLevel,
}

pub struct List {
    pub name: ListName,
    /// The edition that brought it.
    pub since: u32,
    /// Each is a bare word, unless the list needs another sense than the bank's first.
    pub entries: Vec<Entry>,
}

pub fn bank() -> Bank {
    read().expect("the built-in data is valid")
}

/// The built-in entries of these words, by their keys.
pub fn entries_of(wanted: &[Entry]) -> HashMap<String, Entry> {
    let keys = HashSet::<_>::from_iter(wanted.iter().map(|it| it.word.key()));
    let keyed = rows::<8>(WORDS).map(|[fields @ .., _, _]| (Word::search_key(fields[0]), fields));
    keyed
        .filter(|(key, _)| keys.contains(key))
        .filter_map(|(key, fields)| Some((key, entry(fields).ok()?)))
        .collect()
}

/// The keys of the phrases and sentences of 小学.
pub static PHRASES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let primary = rows(LISTS).take(1).flat_map(|[_, words]| words.split(", "));
    primary.filter(|word| word.contains(' ')).map(str::to_lowercase).collect()
});

/// The entries that have another sense of a word than the bank's first.
pub static OTHER_SENSES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    list_senses()
        .map(|[_, fields @ ..]| entry(fields).expect("the built-in data is valid"))
        .collect()
});

/// The words that have one of the [`OTHER_SENSES`] by their capital alone.
pub const CAPITALISED: [&str; 2] = ["May", "Miss"];

/// The [`fingerprint`] of each entry of edition 1, by its key.
pub fn first_edition() -> HashMap<&'static str, &'static str> {
    rows(include_str!("../../data/edition-1.tsv")).map(|[key, print]| (key, print)).collect()
}

/// A short hash. That of a word, its phonetic and its two meanings tells whether it has been edited.
pub fn fingerprint(fields: &[&str]) -> String {
    HEXLOWER.encode(&Sha256::digest(fields.join("\t"))[..4])
}

fn rows<const N: usize>(table: &'static str) -> impl Iterator<Item = [&'static str; N]> {
    let cells = |line: &'static str| Vec::from_iter(line.split('\t')).try_into();
    table.lines().skip(1).map(move |line| cells(line).expect("each row is as wide as its header"))
}

fn entry([word, phonetic, zh, en, example, example_zh]: [&str; 6]) -> Result<Entry, Message> {
    Entry::new(word.parse()?, phonetic, zh, en)?.with_example(example, example_zh)
}

fn list_senses() -> impl Iterator<Item = [&'static str; 7]> {
    rows(include_str!("../../data/list-senses.tsv"))
}

fn bare(word: &str) -> Result<Entry, Message> {
    Entry::new(word.parse()?, "", "", "")
}

fn read() -> Result<Bank, Message> {
    let named = Vec::from_iter(rows(LISTS));
    let [_, primary] = named[0];
    let primary = HashSet::<_>::from_iter(primary.split(", ").map(str::to_lowercase));
    let (mut words, mut tagged) = (Vec::new(), HashMap::<&str, Vec<Entry>>::new());
    for [fields @ .., rank, tags] in rows::<8>(WORDS) {
        let level = match () {
            _ if primary.contains(&fields[0].to_lowercase()) => SchoolLevel::Primary,
            _ if tags.contains("zk") => SchoolLevel::Junior,
            _ if tags.contains("gk") => SchoolLevel::Senior,
            _ if tags.contains("cet") => SchoolLevel::College,
            _ => SchoolLevel::Advanced,
        };
        words.push(BuiltInWord { entry: entry(fields)?, rank: rank.parse().ok(), level });
        for tag in tags.split_whitespace() {
            tagged.entry(tag).or_default().push(bare(fields[0])?);
        }
    }

    let senses = HashMap::<_, _>::from_iter(
        list_senses().map(|[list, fields @ ..]| ((list, fields[0]), fields)),
    );
    let mut lists = Vec::new();
    for [name, words] in named {
        let in_list = |word| senses.get(&(name, word)).map_or_else(|| bare(word), |&it| entry(it));
        let entries = words.split(", ").map(in_list).collect::<Result<_, _>>()?;
        lists.push(List { name: name.parse()?, since: 2, entries });
    }
    // 中考 and 高考 go between 小学 and the topics, and the adults' exams last.
    for (place, (tag, name)) in (1..).zip(EXAMS) {
        let entries = tagged.remove(tag).unwrap_or_default();
        lists.insert(
            if place <= 2 { place } else { lists.len() },
            List { name: name.parse()?, since: 1, entries },
        );
    }
    Ok(Bank { words, lists })
}

#[cfg(test)]
mod tests;
