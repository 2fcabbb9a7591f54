//! The built-in words. Each of their two files is fetched when first needed, and a row is read when it is asked for.

use std::cell::OnceCell;
use std::collections::HashMap;

use platform::assets;
use shared::api::Card;
use shared::words::bank_table::{BankRow, WORD_FILES};
use shared::words::media::{Library, MediaFile};
use shared::words::{Entry, Word};

use super::fault::Result;

struct Table {
    text: &'static str,
    lines_by_key: HashMap<String, &'static str>,
}

#[derive(Default)]
pub struct Bank([OnceCell<Table>; WORD_FILES.len()]);

impl Bank {
    pub async fn load_common(&self) -> Result<()> {
        self.load(0).await
    }

    pub async fn load_all(&self) -> Result<()> {
        self.load(0).await?;
        self.load(1).await
    }

    /// Fetches as much as it takes to know which of these words it has.
    pub async fn load_for(&self, entries: &[Entry]) -> Result<()> {
        self.load_common().await?;
        if entries.iter().all(|it| self.line(&it.word.key()).is_some()) {
            Ok(())
        } else {
            self.load_all().await
        }
    }

    async fn load(&self, file: usize) -> Result<()> {
        if self.0[file].get().is_none() {
            let text = assets::text(WORD_FILES[file]).await?;
            self.0[file].get_or_init(|| {
                let text = &*text.leak();
                let keyed = text
                    .lines()
                    .filter_map(|line| Some((Word::search_key(line.split_once('\t')?.0), line)));
                Table { text, lines_by_key: keyed.collect() }
            });
        }
        Ok(())
    }

    fn line(&self, key: &str) -> Option<&'static str> {
        self.0.iter().find_map(|table| table.get()?.lines_by_key.get(key).copied())
    }

    pub fn row(&self, key: &str) -> Option<BankRow<'static>> {
        BankRow::read(self.line(key)?)
    }

    /// The common words, in the same order on every device.
    pub fn common_rows(&self) -> impl Iterator<Item = BankRow<'static>> {
        self.rows_of(0)
    }

    pub fn advanced_rows(&self) -> impl Iterator<Item = BankRow<'static>> {
        self.rows_of(1)
    }

    fn rows_of(&self, file: usize) -> impl Iterator<Item = BankRow<'static>> {
        self.0[file].get().into_iter().flat_map(|it| it.text.lines()).filter_map(BankRow::read)
    }

    pub fn entry(&self, key: &str) -> Option<Entry> {
        let BankRow { word, glosses, .. } = self.row(key)?;
        Entry::parse(word, glosses.map(|it| Some(it.into()))).ok()
    }

    /// A list's entry, with whatever it takes from the bank.
    pub fn card(&self, entry: &Entry) -> Card {
        let whole =
            self.entry(&entry.word.key()).map_or_else(|| entry.clone(), |own| entry.over(&own));
        let Entry { word, phonetic, meaning_zh, meaning_en, example, example_zh } = whole;
        let word = word.as_str().into();
        self.with_media(
            Card { word, phonetic, meaning_zh, meaning_en, example, example_zh, ..Card::default() },
            None,
        )
    }

    /// One of the bank's own words.
    pub fn card_of(&self, word: &str) -> Option<Card> {
        Some(self.card(&self.entry(&Word::search_key(word))?))
    }
}

impl Library for Bank {
    fn recording_of(&self, key: &str) -> Option<MediaFile<'_>> {
        self.row(key)?.recording
    }

    fn pictures_of(&self, key: &str) -> Vec<MediaFile<'_>> {
        self.row(key).map(|it| it.pictures).unwrap_or_default()
    }
}
