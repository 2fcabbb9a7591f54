//! The state that outlives a screen. Components get it from [`use_admin`] and pass it to functions.

pub mod import;
pub mod overlay;
pub mod roster;
pub mod slips;

use api::Api;
use shared::accounts::Role;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use import::ImportState;
use overlay::Overlay;
use roster::RosterState;
use slips::SlipStore;

/// The context of the pages under `/admin`. There is one, which lasts until the page closes.
pub struct Admin {
    pub api: &'static Api,
    pub overlay: Overlay,
    pub import: ImportState,
    pub roster: RosterState,
    pub slips: SlipStore,
}

platform::equal_only_to_itself!(Admin);

#[hook]
pub fn use_admin() -> &'static Admin {
    use_context::<&'static Admin>().unwrap_throw()
}

impl Admin {
    pub fn new(api: &'static Api) -> Self {
        Self {
            api,
            overlay: Overlay::default(),
            import: ImportState::new(api),
            roster: RosterState::default(),
            slips: SlipStore::new(api),
        }
    }

    /// Whether the signed-in user may change something that belongs to `owner`.
    pub fn can_edit(&self, owner: Option<&str>) -> bool {
        self.api.user().is_some_and(|me| me.role == Role::Admin || owner == Some(&me.username))
    }
}
