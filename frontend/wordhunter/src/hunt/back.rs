//! A hunt adds an entry to the history, so that Back ends it and does not leave the page.

use std::cell::Cell;

use platform::nav;

const ENTRY: &str = "in a hunt";

#[derive(Default)]
pub struct HistoryEntry {
    /// Whether [`Self::remove`] has asked for a step back that has not happened yet.
    is_being_removed: Cell<bool>,
}

impl HistoryEntry {
    pub fn add(&self) {
        nav::add_entry(ENTRY);
    }

    /// Whether the page is on such an entry, as it is after a reload during a hunt.
    pub fn is_current(&self) -> bool {
        nav::is_on_entry(ENTRY)
    }

    pub fn remove(&self) {
        if self.is_current() && !self.is_being_removed.replace(true) {
            nav::leave_entry(ENTRY);
        }
    }

    /// Call it on every `popstate`. Returns whether [`Self::remove`] caused it, and not the player.
    pub fn finish_removal(&self) -> bool {
        self.is_being_removed.take()
    }
}
