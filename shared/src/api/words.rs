use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer};

super::bodies! {
    /// A word in the bank. Seen through a list, it has that list's own phonetic and meanings.
    pub struct BankWord {
        /// The word or phrase.
        pub word: String,
        /// How it sounds, without brackets or slashes.
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        pub meaning_en: Option<String>,
        /// In characters.
        pub length: u32,
        /// The username of whoever added it. Null for a built-in word, or once the account is gone.
        pub author: Option<String>,
        /// Whether it stays out of other people's games until its author is approved.
        pub pending: bool,
        /// The names of the first 20 lists that it is in.
        pub lists: Vec<String>,
        /// Milliseconds since 1970.
        pub created_at: i64,
    }

    /// A word to add.
    #[serde(deny_unknown_fields)]
    pub struct NewWord {
        /// 1–40 Latin letters, with single spaces, hyphens, apostrophes or full stops.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
        pub word: String,
        /// How it sounds.
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        pub meaning_en: Option<String>,
    }

    /// What to change about a word. What is left out stays; null or blank clears.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct WordChange {
        /// A new spelling.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub word: Option<String>,
        /// How it sounds.
        #[serde(deserialize_with = "null_as_blank", skip_serializing_if = "Option::is_none")]
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        #[serde(deserialize_with = "null_as_blank", skip_serializing_if = "Option::is_none")]
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        #[serde(deserialize_with = "null_as_blank", skip_serializing_if = "Option::is_none")]
        pub meaning_en: Option<String>,
    }

    /// A list's own phonetic and meanings for a word. Where it has none, the bank's show.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct Glosses {
        /// How it sounds.
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        pub meaning_en: Option<String>,
    }

    /// A list of words.
    pub struct List {
        /// Unique, whatever its case.
        pub name: String,
        /// The username of whoever made it. Null once that account is gone.
        pub owner: Option<String>,
        /// Whether only its owner can practise it, until that setter is approved.
        pub pending: bool,
        /// How many words it has.
        pub words: u32,
        /// Milliseconds since 1970.
        pub created_at: i64,
    }

    /// What became of an account's words.
    pub struct Removal {
        /// How many left the bank.
        pub removed: u32,
        /// How many passed to someone else, whose list uses them.
        pub kept: u32,
    }
}

fn null_as_blank<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Option::deserialize(field)?.unwrap_or_default()))
}
