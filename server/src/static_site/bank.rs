//! The built-in words and lists, as the files that [`shared::words::bank_table`] describes.

use shared::api::SchoolLevel;
use shared::words::PortableList;
use shared::words::bank_table::{BankRow, LIST_INDEX, WORD_FILES, list_file};
use shared::words::media::Library;

use super::file::File;
use crate::builtin::media::BuiltIn;
use crate::builtin::{self, ADULT_WORDS, Bank, BuiltInWord, List};

/// Each has its name among the site's assets.
pub fn files() -> Vec<File> {
    let Bank { words, lists } = builtin::bank();
    let (common, advanced) =
        words.iter().partition(|it| matches!(it.level, SchoolLevel::Primary | SchoolLevel::Junior));
    let tables =
        [common, advanced].map(|words: Vec<_>| String::from_iter(words.into_iter().map(line)));
    let mut files = Vec::from_iter(WORD_FILES.map(String::from).into_iter().zip(tables));
    let index = lists.iter().map(|it| format!("{}\t{}\n", it.entries.len(), it.name.as_str()));
    files.push((LIST_INDEX.into(), index.collect()));
    for (place, List { name, entries, .. }) in lists.into_iter().enumerate() {
        files.push((list_file(place), PortableList { name, entries }.text()));
    }
    files.into_iter().map(|(name, text)| (format!("assets/{name}"), text.into())).collect()
}

fn line(BuiltInWord { entry, level, .. }: &BuiltInWord) -> String {
    let key = entry.word.key();
    let is_adult = ADULT_WORDS.contains(key.as_str());
    let row = BankRow {
        word: entry.word.as_str(),
        glosses: entry.glosses().map(|it| it.as_deref().unwrap_or_default()),
        level: *level,
        band: entry.word.band().filter(|_| !is_adult),
        is_adult,
        recording: BuiltIn.recording_of(&key),
        pictures: BuiltIn.pictures_of(&key),
    };
    row.line()
}
