//! The built-in bank as a static site has it. The server writes these files, and the browser reads them.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::media::MediaFile;
use crate::api::SchoolLevel;

/// The words up to [`SchoolLevel::Junior`], and then the rest, which most children never need to fetch.
pub const WORD_FILES: [&str; 2] = ["bank/common.txt", "bank/advanced.txt"];
/// A line for each list: its size, a tab, and its name.
pub const LIST_INDEX: &str = "bank/lists.txt";

/// The [`PortableList`](super::PortableList) on a line of the index, counted from 0.
pub fn list_file(line: usize) -> String {
    format!("bank/list{line}.txt")
}

/// A line of one of the [`WORD_FILES`].
#[derive(Debug, PartialEq)]
pub struct BankRow<'a> {
    /// The word or phrase.
    pub word: &'a str,
    /// In the order of [`Entry::glosses`](super::Entry::glosses), and blank where it has none.
    pub glosses: [&'a str; 5],
    /// Where it is first taught.
    pub level: SchoolLevel,
    /// The band of length that stages draw it from.
    pub band: Option<u8>,
    /// Whether it stays out of other words' wrong choices.
    pub is_adult: bool,
    /// Its recording.
    pub recording: Option<MediaFile<'a>>,
    /// Its pictures.
    pub pictures: Vec<MediaFile<'a>>,
}

impl<'a> BankRow<'a> {
    /// Its cells, with tabs between.
    pub fn line(&self) -> String {
        let Self { word, level, band, is_adult, .. } = *self;
        let files = [self.recording.unwrap_or(MediaFile { name: "", senses: "" })]
            .into_iter()
            .chain(self.pictures.clone());
        let files = String::from_iter(
            files.map(|MediaFile { name, senses }| format!("\t{name}\t{senses}")),
        );
        format!(
            "{word}\t{}\t{}\t{}\t{}{files}\n",
            self.glosses.join("\t"),
            level as u8,
            band.unwrap_or(0),
            u8::from(is_adult)
        )
    }

    /// Reads a [`Self::line`].
    pub fn read(line: &'a str) -> Option<Self> {
        let cells = Vec::from_iter(line.split('\t'));
        let &[word, phonetic, zh, en, example, example_zh, level, band, is_adult, ref files @ ..] =
            &cells[..]
        else {
            return None;
        };
        let mut files =
            files.chunks_exact(2).map(|pair| MediaFile { name: pair[0], senses: pair[1] });
        Some(Self {
            word,
            glosses: [phonetic, zh, en, example, example_zh],
            level: *SchoolLevel::ALL.get(level.parse::<usize>().ok()?)?,
            band: band.parse().ok().filter(|&it| it > 0),
            is_adult: is_adult == "1",
            recording: files.next().filter(|it| !it.name.is_empty()),
            pictures: files.collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_reads_back_with_or_without_its_files() {
        let file = |name, senses| MediaFile { name, senses };
        for (recording, pictures) in [
            (None, Vec::new()),
            (Some(file("a.mp3", "")), [file("1", "鼠"), file("2", "鼠标")].into()),
        ] {
            let (glosses, level) = (["maʊs", "鼠", "", "", ""], SchoolLevel::Junior);
            let row = BankRow {
                word: "mouse",
                glosses,
                level,
                band: Some(5),
                is_adult: false,
                recording,
                pictures,
            };
            assert_eq!(BankRow::read(row.line().trim_end_matches('\n')), Some(row));
        }
    }
}
