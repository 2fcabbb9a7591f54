//! The screen that makes a class's accounts from a pasted roster.

use api::ApiResult;
use platform::i18n::{AdminStrings, T, fill, t};
use platform::refresh::use_refresh;
use shared::api::{Pupil, Roster, RosterReport};
use ui::form::Form;
use ui::rows::{lines, listing, skipped, span};
use ui::search::{on_value, select};
use ui::{Button, group, on};
use yew::prelude::*;

use crate::slips;
use crate::state::roster::RosterDraft;
use crate::state::{Admin, use_admin};
use crate::widgets::options;

#[component]
pub fn RosterScreen() -> Html {
    use_refresh();
    let admin = use_admin();
    let (draft, pupils) = (admin.roster.draft(), admin.slips.get());
    match &draft.preview {
        _ if !pupils.is_empty() => html! { <slips::PrintableSlips {pupils} /> },
        // No new accounts: the roster may have been sent before, and the reply with its passwords lost.
        Some(report) if report.created.is_empty() => {
            html! { <><slips::UnusedBatches />{ preview(admin, report) }</> }
        }
        Some(report) => preview(admin, report),
        None => html! { <>{ form(admin, &draft) }<slips::UnusedBatches /></> },
    }
}

async fn submit(admin: &Admin, dry_run: bool) -> ApiResult<()> {
    let RosterDraft { names, role, omit, .. } = admin.roster.draft();
    let roster = Roster { names, role: Some(role).filter(|it| !it.is_empty()), omit, dry_run };
    let report: RosterReport = api::decode(admin.api.write("POST", "users", &roster).await?)?;
    admin.roster.edit(|draft| match dry_run || report.created.is_empty() {
        true => draft.preview = Some(report).filter(|_| draft.names == roster.names),
        false => {
            *draft = RosterDraft::default();
            admin.slips.set(report.created);
        }
    });
    Ok(())
}

fn form(admin: &'static Admin, draft: &RosterDraft) -> Html {
    let oninput = on_value(move |names| {
        admin.roster.edit(|draft| (draft.names, draft.omit) = (names, Vec::new()))
    });
    let names = html! {
        <label class="field">
            <span>{ t(T::Roster) }</span>
            <textarea name="roster" rows="8" placeholder={t(T::RosterHint)} defaultvalue={draft.names.clone()} {oninput} />
        </label>
    };
    let roles = options(&[("", T::Players), ("setter", T::Setters)]);
    let role = select(T::Role, &draft.role, roles, move |role| {
        admin.roster.edit(|draft| draft.role = role)
    });
    let check = Button::new("primary", "", T::Preview);
    group(
        "card padded",
        [Form::new(check, vec![names, role], async move |_, _| submit(admin, true).await).html()],
    )
}

fn preview(admin: &'static Admin, report: &RosterReport) -> Html {
    let row = |pupil: &Pupil| {
        let username = span("meaning", fill(T::SignsInAs, &[&pupil.username]));
        let (label, unwanted) = (fill(T::LeaveOut, &[&pupil.username]), pupil.username.clone());
        let omit = Button { label, ..Button::new("round", "close", T::Close) }.on(on(move || {
            admin.roster.edit(|draft| {
                draft
                    .preview
                    .iter_mut()
                    .for_each(|it| it.created.retain(|it| it.username != unwanted));
                draft.omit.push(unwanted.clone());
            });
        }));
        html! { <li class="item">{ lines([span("name", pupil.nickname.clone()), username]) }{ omit }</li> }
    };
    let count = report.created.len() as u32;
    let label = fill(T::MakeAccounts, &[&count.to_string()]);
    let button =
        Button { label, is_disabled: count == 0, ..Button::new("primary", "check", T::Create) };
    let back = Button::new("", "back", T::ChangeNames)
        .on(on(move || admin.roster.edit(|draft| draft.preview = None)));
    let make = Form::new(button, Vec::new(), async move |_, _| submit(admin, false).await).html();
    group(
        "sections",
        [
            listing(T::NewAccounts, report.created.iter().map(row).collect(), count),
            skipped(&report.skipped, report.skipped.len() as u32),
            group("links", [back]),
            group("confirm", [make]),
        ],
    )
}
