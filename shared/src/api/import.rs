use alloc::string::String;
use alloc::vec::Vec;

use super::{Notice, Skipped};

/// The largest file that can be imported.
pub const MAX_IMPORT_BYTES: usize = 20_000_000;

super::bodies! {
    /// What an import did, or would do.
    pub struct ImportReport {
        /// Such as `UTF-8`, `GBK` or `xlsx`.
        pub encoding: String,
        /// How many words were new to the bank.
        pub added: u32,
        /// How many the bank had already.
        pub existing: u32,
        /// How many lines gave no word.
        pub skipped_count: u32,
        /// How many other words `replace` took out of the list.
        pub unfiled: u32,
        /// Guesses to check.
        pub warnings: Vec<Notice>,
        /// How the columns were read. In a workbook, those of the first sheet.
        pub columns: Vec<ImportedColumn>,
        /// The first 5,000 words.
        pub entries: Vec<ImportedWord>,
        /// The first 5,000 lines that gave no word.
        pub skipped: Vec<Skipped>,
    }

    /// A word as a file gave it.
    pub struct ImportedWord {
        /// Counted from 1.
        pub line: u32,
        /// The word or phrase.
        pub word: String,
        /// How it sounds.
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        pub meaning_en: Option<String>,
        /// Whether the bank had it.
        pub status: ImportStatus,
    }

    /// Whether the bank had a word.
    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum ImportStatus {
        /// It is new.
        Added,
        /// The bank had it.
        Existing,
    }

    /// A column that has something in it.
    pub struct ImportedColumn {
        /// Counted from 1.
        pub number: u32,
        /// What stands above it.
        pub heading: Option<String>,
        /// How its first few cells start.
        pub sample: Vec<String>,
        /// What it was read as. Null if it was left out.
        pub field: Option<Field>,
    }

    /// A part of an entry.
    #[derive(Copy, Debug)]
    #[serde(rename_all = "snake_case")]
    pub enum Field {
        /// The word.
        Word,
        /// How it sounds.
        Phonetic,
        /// What it means, in Chinese.
        MeaningZh,
        /// What it means, in English.
        MeaningEn,
    }
}
