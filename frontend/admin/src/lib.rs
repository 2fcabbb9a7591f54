//! The pages under `/admin`. Setters manage words and lists there, and admins also manage accounts
//! and the server.

mod app;
mod approvals;
mod backups;
mod dialog_forms;
mod import;
mod join;
mod links;
mod list_lookup;
mod lists;
mod live;
mod overlay_view;
mod recording;
mod roster;
mod setup;
mod slips;
mod state;
mod tabs;
mod tokens;
mod user_dialog;
mod users;
mod widgets;
mod word_dialogs;
mod words;

use platform::{appearance, keep_for_page, settings};
use yew::prelude::*;

use crate::app::App;
use crate::state::Admin;

/// Shows the pages under `/admin`.
pub fn start() {
    ui::start::start(&["lang", "admin/lang", "homes/lang", "messages/lang"], async |api| {
        let admin = keep_for_page(Admin::new(api));
        settings::watch(appearance::apply);
        overlay_view::listen(&admin.overlay);
        let root = html! {
            <ContextProvider<&'static Admin> context={admin}><App /></ContextProvider<&'static Admin>>
        };
        Ok(root.into())
    });
}
