//! Downloading a backup, and those that the server has made by itself.

use shared::api::Backup;
use yew::prelude::*;

use super::widgets::day;
use crate::client;
use crate::i18n::{T, t};
use crate::ui::collection::collection;
use crate::ui::format::tenths;
use crate::ui::rows::{lines, span};
use crate::ui::{Button, group, text};

pub fn screen() -> Html {
    let download =
        Button::new("primary", "download", T::DownloadBackup).away(&client::url("backups/now"));
    html! {
        <>
            { group("toolbar", [text("blurb", t(T::BackupBlurb)), download]) }
            <h2>{ t(T::KeptBackups) }</h2>
            { collection("backups".into(), T::NoBackups, row) }
            { text("blurb", t(T::RestoreBlurb)) }
        </>
    }
}

fn row(backup: Backup) -> Html {
    let about = format!("{} · {} MB", day(backup.created_at), tenths(backup.kilobytes));
    html! { <li class="item">{ lines([span("name", backup.name), span("meaning", about)]) }</li> }
}
