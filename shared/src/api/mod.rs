//! The bodies of the REST API's requests and replies. Their comments are the API's documentation.

mod accounts;
mod battles;
mod classes;
mod decks;
mod homework;
mod hunt;
mod import;
mod matches;
mod progress;
mod questions;
mod rooms;
mod runs;
mod words;

pub use accounts::*;
pub use battles::*;
pub use classes::*;
pub use decks::*;
pub use homework::*;
pub use hunt::*;
pub use import::*;
pub use matches::*;
pub use progress::*;
pub use questions::*;
pub use rooms::*;
pub use runs::*;
pub use words::*;

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::message::Message;

/// Gives each type the derives that the server, the browser and the OpenAPI document need.
macro_rules! bodies {
    ($($item:item)*) => {$(
        #[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
        $item
    )*};
}
use bodies;

/// The most items on one page of a collection.
pub const MAX_PAGE: u32 = 200;

/// One page of a collection.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Page<T> {
    /// What is on this page.
    pub items: Vec<T>,
    /// How many there are on all pages.
    pub total: u32,
}

impl<T> Page<T> {
    /// A collection that is never long enough to need a second page.
    pub fn whole(items: Vec<T>) -> Self {
        Self { total: items.len() as u32, items }
    }
}

bodies! {
    /// A refusal, as RFC 9457 describes it.
    pub struct Problem {
        /// The HTTP status.
        pub status: u16,
        /// The status in words.
        pub title: String,
        /// Names the cause, and never changes.
        pub code: String,
        /// The values that `detail` mentions, for use in a translation.
        pub args: Vec<String>,
        /// The cause, in English.
        pub detail: String,
        /// For a file with no usable word, what was wrong with each line.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub skipped: Vec<Skipped>,
        /// For a file with no usable word, the likely cause.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub warnings: Vec<Notice>,
    }

    /// The backups in the server's data folder.
    pub struct Backups {
        /// Newest first.
        pub items: Vec<Backup>,
        /// How many there are.
        pub total: u32,
        /// What to run on the server, with a backup's name or path after it, to put that one back.
        pub restore_command: String,
    }

    /// A copy of the database, in the server's data folder.
    pub struct Backup {
        /// Its file's name, which `recess restore` takes.
        pub name: String,
        /// Its size.
        pub kilobytes: u32,
        /// In milliseconds since 1970.
        pub created_at: i64,
    }

    /// Something that the caller should know.
    #[derive(Debug)]
    pub struct Notice {
        /// Names it, and never changes.
        pub code: String,
        /// The values that `detail` mentions, for use in a translation.
        pub args: Vec<String>,
        /// It, in English.
        pub detail: String,
    }

    /// A line of a file that gave nothing.
    #[derive(Debug)]
    pub struct Skipped {
        /// Counted from 1.
        pub line: u32,
        /// Its sheet, in a workbook that has several.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub sheet: Option<String>,
        /// How the line starts.
        pub text: String,
        /// Why, in English.
        pub reason: String,
        /// Names the reason, and never changes.
        pub code: String,
        /// The values that `reason` mentions, for use in a translation.
        pub args: Vec<String>,
    }

    /// What something is to be called.
    #[serde(deny_unknown_fields)]
    pub struct Name {
        /// Up to 60 characters.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
        pub name: String,
    }
}

impl From<&Message> for Notice {
    fn from(message: &Message) -> Self {
        let (code, args) = (message.code.name().into(), message.args.clone());
        Self { code, args, detail: message.to_string() }
    }
}

impl From<&Message> for Problem {
    /// With the status of any refusal that has no other.
    fn from(message: &Message) -> Self {
        let (Notice { code, args, detail }, title) =
            (message.into(), "Unprocessable Entity".into());
        Self { status: 422, title, code, args, detail, skipped: Vec::new(), warnings: Vec::new() }
    }
}

impl Skipped {
    /// How much of a line is quoted back.
    const QUOTED_CHARS: usize = 120;

    /// Reports a line.
    pub fn new(line: usize, text: &str, reason: &Message) -> Self {
        let Notice { code, args, detail } = reason.into();
        let text = text.chars().take(Self::QUOTED_CHARS).collect();
        Self { line: line as u32, sheet: None, text, reason: detail, code, args }
    }
}
