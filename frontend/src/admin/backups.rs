//! Downloading a backup, and those that the server has made by itself.

use shared::api::Backup;
use yew::prelude::*;

use super::widgets::moment;
use crate::client;
use crate::format::tenths;
use crate::i18n::{T, t};
use crate::ui::collection::collection;
use crate::ui::rows::{lines, span};
use crate::ui::{icon, text};

pub fn screen() -> Html {
    html! {
        <>
            { text("blurb", t(T::BackupBlurb)) }
            <div class="links">
                <a class="button primary" href={client::url("backups/now")} download="">{ icon("download") }{ t(T::DownloadBackup) }</a>
            </div>
            <h2>{ t(T::KeptBackups) }</h2>
            { collection("backups".into(), T::NoBackups, row) }
            { text("blurb", t(T::RestoreBlurb)) }
        </>
    }
}

fn row(backup: Backup) -> Html {
    let about = format!("{} · {} MB", moment(backup.created_at), tenths(backup.kilobytes));
    html! { <li class="item">{ lines([span("name", backup.name), span("meaning", about)]) }</li> }
}
