use alloc::string::String;
use alloc::vec::Vec;

use super::{Notice, Skipped};

/// The largest file that can be imported.
pub const MAX_IMPORT_BYTES: usize = 20_000_000;

super::bodies! {
    /// What an import did, or would do.
    pub struct ImportReport {
        /// Guesses to check. If most of the file was skipped or repeated, the first says why.
        pub warnings: Vec<Notice>,
        /// Such as `UTF-8`, `GBK`, `xlsx` or `docx`.
        pub encoding: String,
        /// How many words were new to the bank.
        pub added: u32,
        /// How many the bank had already.
        pub existing: u32,
        /// How many lines gave no word.
        pub skipped_count: u32,
        /// How many other words `replace` took out of the list.
        pub unfiled: u32,
        /// How many lines added a meaning to a word on an earlier line.
        pub merged: u32,
        /// How many entries are `unsaved`.
        pub unsaved: u32,
        /// The XP that the new words earned their setter. A dry run earns none.
        pub xp: u32,
        /// The level that this XP reached, if it is a new one.
        pub new_level: Option<u32>,
        /// A workbook's visible sheets that have something in them.
        pub sheets: Vec<ImportedSheet>,
        /// How the columns were read. In a workbook, those of the first sheet that was read.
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
        /// What `omit` takes to leave it out: `5` is line 5, `2:5` is that line of sheet 2, and
        /// `5.3` is the third entry on line 5.
        pub row: String,
        /// The word or phrase.
        pub word: String,
        /// How it sounds.
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        pub meaning_en: Option<String>,
        /// A sentence that uses it.
        pub example: Option<String>,
        /// That sentence, in Chinese.
        pub example_zh: Option<String>,
        /// Whether the bank had it.
        pub status: ImportStatus,
        /// With no list: the word is the caller's own, and this phonetic or meaning is new to it.
        pub updated: bool,
        /// With no list: the word is someone else's, and keeps its own phonetic and meanings.
        pub unsaved: bool,
    }

    /// A sheet of a workbook.
    pub struct ImportedSheet {
        /// Its place among the visible sheets, counted from 1.
        pub number: u32,
        /// What its tab says.
        pub name: String,
        /// How many of its rows are not blank.
        pub rows: u32,
        /// Whether it was read, or else left out.
        pub read: bool,
        /// How many entries it gave.
        pub words: u32,
        /// With `sheet_lists`, the list that they go in.
        pub list: Option<String>,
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
        /// A sentence that uses it.
        Example,
        /// That sentence, in Chinese.
        ExampleZh,
    }
}
