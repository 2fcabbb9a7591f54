//! What a word bank is given, and what it makes of that.

use shared::message::Message;
use shared::words::{Entry, ListName};

/// Distinct entries, and the list that they go in.
pub type ListEntries<'a> = (Option<ListName>, &'a [Entry]);

/// The result of an import.
#[derive(Default)]
pub struct Imported {
    /// One for each entry.
    pub statuses: Vec<EntryStatus>,
    /// How many other words left the lists.
    pub unfiled: u32,
    /// A notice for each removed word that was a typo.
    pub notices: Vec<Message>,
    pub xp: u32,
    pub new_level: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryStatus {
    /// The bank lacked its word.
    Added,
    /// The bank had its word. Its glosses went to the list, or the bank had those too.
    Existing,
    /// With no list, its glosses went to the word, which is the actor's own.
    Updated,
    /// With no list, its glosses went nowhere, since the word is someone else's.
    Unsaved,
}
