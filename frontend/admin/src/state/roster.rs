//! A class roster that has been typed but not yet turned into accounts.

use std::cell::RefCell;

use platform::refresh::refresh;
use shared::api::RosterReport;

#[derive(Clone, Default)]
pub struct RosterDraft {
    pub names: String,
    /// The role of the new accounts. Blank means players.
    pub role: String,
    /// The usernames that the admin has removed from the preview.
    pub omit: Vec<String>,
    pub preview: Option<RosterReport>,
}

#[derive(Default)]
pub struct RosterState {
    draft: RefCell<RosterDraft>,
}

impl RosterState {
    pub fn draft(&self) -> RosterDraft {
        self.draft.borrow().clone()
    }

    pub fn edit(&self, change: impl FnOnce(&mut RosterDraft)) {
        change(&mut self.draft.borrow_mut());
        refresh();
    }
}
