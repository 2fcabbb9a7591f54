//! The latest password slips. A slip is a printed note with one pupil's username and password.
//!
//! The server cannot show a password again, so the slips are kept in `sessionStorage` until the
//! browser tab closes or the admin signs out.

use std::cell::RefCell;

use api::Api;
use js_sys::JSON;
use platform::json;
use platform::refresh::refresh;
use shared::api::Pupil;
use web_sys::Storage;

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
        let stored = self.storage_and_key().and_then(|(storage, key)| {
            json::to_rust(JSON::parse(&storage.get_item(&key).ok()??).ok()?)
        });
        stored.unwrap_or_else(|| self.in_memory.borrow().clone())
    }

    pub fn set(&self, pupils: Vec<Pupil>) {
        let text = json::text(&json::from_rust(&pupils));
        if let Some((storage, key)) = self.storage_and_key() {
            let _ = storage.set_item(&key, &text);
        }
        self.in_memory.replace(pupils);
        refresh();
    }

    fn storage_and_key(&self) -> Option<(Storage, String)> {
        let storage = gloo::utils::window().session_storage().ok()??;
        Some((storage, format!("recess.slips.1.{}", self.api.user()?.username)))
    }
}
