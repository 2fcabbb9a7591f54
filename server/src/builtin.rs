//! The words that a new database starts with. `data/README.md` gives their sources.

use shared::words::{Entry, ListName};

const WORDS: &str = include_str!("../data/words.tsv");

/// The notices that must go wherever the words go.
pub const CREDITS: &str = concat!(
    "The built-in words are a modified extract of ECDICT and WordNet 3.1, chosen with SCOWL.\n\n",
    include_str!("../data/licenses/ECDICT-MIT.txt"),
    "\n",
    include_str!("../data/licenses/WordNet-3.1.txt"),
    "\n",
    include_str!("../data/licenses/SCOWL.txt"),
);

/// The data's exam tags, and the lists that they become.
const LISTS: [(&str, &str); 8] = [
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
    /// Commonest first.
    pub entries: Vec<Entry>,
    /// Each list's words, with no meanings of their own.
    pub lists: [(ListName, Vec<Entry>); LISTS.len()],
}

pub fn bank() -> Bank {
    read().expect("the built-in data is valid")
}

fn read() -> Option<Bank> {
    let lists = LISTS.map(|(_, name)| (name.parse().expect("the name is valid"), Vec::new()));
    let mut bank = Bank { entries: Vec::new(), lists };
    for line in WORDS.lines().skip(1) {
        let [word, phonetic, zh, en, _rank, tags] =
            line.split('\t').collect::<Vec<_>>().try_into().ok()?;
        bank.entries.push(Entry::new(word.parse().ok()?, phonetic, zh, en).ok()?);
        for tag in tags.split_whitespace() {
            let list = LISTS.iter().position(|&(known, _)| known == tag)?;
            bank.lists[list].1.push(Entry::new(word.parse().ok()?, "", "", "").ok()?);
        }
    }
    Some(bank)
}
