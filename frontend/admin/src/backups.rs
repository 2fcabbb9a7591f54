//! The backup screen: a download button, and the server's automatic backups.

use api::remote::use_remote;
use platform::format::tenths;
use platform::i18n::{AdminStrings, T, t};
use shared::api::{Backup, Backups};
use ui::collection::collection;
use ui::rows::{lines, span};
use ui::{icon, text};
use yew::prelude::*;

use crate::widgets::date_time;

#[component]
pub fn BackupScreen() -> Html {
    let command = use_remote("backups".into())
        .ok::<Backups>()
        .map(|it| format!("{} {}", it.restore_command, t(T::BackupFile)));
    html! {
        <>
            { text("blurb", t(T::BackupBlurb)) }
            <div class="links">
                <a class="button primary" href={api::url("backups/now")} download="">{ icon("download") }{ t(T::DownloadBackup) }</a>
            </div>
            <h2>{ t(T::KeptBackups) }</h2>
            { collection("backups".into(), T::NoBackups, row) }
            { text("blurb", t(T::RestoreBlurb)) }
            if let Some(command) = command { <p class="secret"><code>{ command }</code></p> }
        </>
    }
}

fn row(backup: Backup) -> Html {
    let about = format!("{} · {} MB", date_time(backup.created_at), tenths(backup.kilobytes));
    html! { <li class="item">{ lines([span("name", backup.name), span("meaning", about)]) }</li> }
}
