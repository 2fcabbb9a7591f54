use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer};

use super::Card;

/// The largest recording that can be uploaded: about twelve seconds, as the admin pages make them.
pub const MAX_CLIP_BYTES: usize = 400_000;

super::bodies! {
    /// A word in the bank. Seen through a list, it has that list's own phonetic, meanings, sentence and recording.
    pub struct BankWord {
        /// The word or phrase.
        pub word: String,
        /// How it sounds, without brackets or slashes.
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        pub meaning_en: Option<String>,
        /// A sentence that uses it.
        pub example: Option<String>,
        /// That sentence, in Chinese.
        pub example_zh: Option<String>,
        /// The URL of the word spoken, as a path under the site's address. Null if it has no recording.
        pub audio: Option<String>,
        /// With no `audio`: the URLs of each of its words spoken, if all have one.
        #[serde(default)]
        pub audio_parts: Vec<String>,
        /// The URL of its picture, likewise.
        pub picture: Option<String>,
        /// In characters.
        pub length: u32,
        /// The username of whoever added it, as `/users` gives it. Null for a built-in word.
        pub author: Option<String>,
        /// That person's nickname, likewise.
        pub author_nickname: Option<String>,
        /// Whether it is hidden from other people, since its author awaits approval or is stopped.
        pub pending: bool,
        /// The names of the first 20 lists that it is in.
        pub lists: Vec<String>,
        /// Milliseconds since 1970.
        pub created_at: i64,
    }

    /// A word to add.
    #[serde(deny_unknown_fields)]
    pub struct NewWord {
        /// 1–120 Latin letters, spaces, hyphens, apostrophes and the marks `. , ? ! … ( )`.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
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
        /// A sentence that uses it.
        #[serde(deserialize_with = "null_as_blank", skip_serializing_if = "Option::is_none")]
pub example: Option<String>,
        /// That sentence, in Chinese.
        #[serde(deserialize_with = "null_as_blank", skip_serializing_if = "Option::is_none")]
pub example_zh: Option<String>,
    }

    /// A list's own phonetic, meanings and sentence for a word. Where it has none, the bank's show.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct Glosses {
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
    }

    /// A list of words.
    pub struct List {
        /// Unique, whatever its case.
        pub name: String,
        /// The username of whoever made it, as `/users` gives it.
        pub owner: Option<String>,
        /// That person's nickname, likewise.
        pub owner_nickname: Option<String>,
        /// Whether it is hidden from other people, since its owner awaits approval or is stopped.
        pub pending: bool,
        /// How many words it has.
        pub words: u32,
        /// Milliseconds since 1970.
        pub created_at: i64,
    }

    /// Words to carry in a link.
    #[serde(deny_unknown_fields)]
    pub struct NewListLink {
        /// What the list will be called. A name of more than 60 characters is cut short.
        pub name: String,
        /// Up to 300.
        pub words: Vec<NewWord>,
    }

    /// A link that carries a list to the static site.
    #[derive(Debug)]
    pub struct ListLink {
        /// It has all of the list but its own recordings.
        pub url: String,
        /// The link for a QR code: `url`, or else one with only the words and their meanings. Null if neither fits.
        pub for_qr: Option<String>,
    }

    /// A word that an account has added to the bank, or has in one of its lists.
    pub struct Contribution {
        /// The word, with only the phonetic and meanings that this account gave it.
        pub card: Card,
        /// The list. Null for a word that it added to the bank.
        pub list: Option<String>,
    }

    /// What became of an account's words and lists.
    pub struct Removal {
        /// How many left the bank.
        pub removed: u32,
        /// How many passed to someone else, whose list uses them.
        pub kept: u32,
        /// How many lists went.
        pub lists: u32,
    }
}

impl BankWord {
    /// The word as a game would have it.
    pub fn card(&self) -> Card {
        let Self {
            word,
            phonetic,
            meaning_zh,
            meaning_en,
            example,
            example_zh,
            audio,
            audio_parts,
            picture,
            ..
        } = self.clone();
        Card {
            word,
            phonetic,
            meaning_zh,
            meaning_en,
            example,
            example_zh,
            audio,
            audio_parts,
            picture,
        }
    }
}

impl From<Card> for BankWord {
    /// A word that is nobody's.
    fn from(card: Card) -> Self {
        let Card {
            word,
            phonetic,
            meaning_zh,
            meaning_en,
            example,
            example_zh,
            audio,
            audio_parts,
            picture,
        } = card;
        Self {
            length: word.chars().count() as u32,
            word,
            phonetic,
            meaning_zh,
            meaning_en,
            example,
            example_zh,
            audio,
            audio_parts,
            picture,
            author: None,
            author_nickname: None,
            pending: false,
            lists: Vec::new(),
            created_at: 0,
        }
    }
}

fn null_as_blank<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Option::deserialize(field)?.unwrap_or_default()))
}
