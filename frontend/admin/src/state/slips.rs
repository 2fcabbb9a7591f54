//! The latest password slips. A slip is a printed note with one pupil's username and password.
//!
//! The server cannot show a password again, so the slips are kept in `sessionStorage` until the
//! browser tab closes or the admin signs out.

use std::cell::RefCell;

use api::Api;
use platform::refresh::refresh;
use platform::tab;
use shared::api::Pupil;

pub struct SlipStore {
    api: &'static Api,
    /// A copy for browsers that block `sessionStorage`.
    in_memory: RefCell<Vec<Pupil>>,
}

impl SlipStore {
    pub fn new(api: &'static Api) -> Self {
        Self { api, in_memory: RefCell::default() }
    }

    pub fn get(&self) -> Vec<Pupil> {
        let stored = self.name().and_then(|it| tab::read(&it));
        stored.unwrap_or_else(|| self.in_memory.borrow().clone())
    }

    pub fn set(&self, pupils: Vec<Pupil>) {
        if let Some(name) = self.name() {
            tab::write(&name, &pupils);
        }
        self.in_memory.replace(pupils);
        refresh();
    }

    fn name(&self) -> Option<String> {
        Some(format!("slips.1.{}", self.api.user()?.username))
    }
}
