//! From a pasted roster to accounts.

use std::cell::RefCell;

use shared::api::{Pupil, Roster, RosterReport};
use yew::prelude::*;

use super::slips::{self, keep, kept};
use super::widgets::options;
use crate::client::addresses::use_addresses;
use crate::client::{self, Outcome};
use crate::engine::refresh::refresh;
use crate::i18n::{T, fill, t};
use crate::ui::form::Form;
use crate::ui::rows::{lines, listing, skipped, span};
use crate::ui::search::{on_value, select};
use crate::ui::{Button, group, on};

#[derive(Clone, Default)]
struct Draft {
    names: String,
    role: String,
    omit: Vec<String>,
    preview: Option<RosterReport>,
}

thread_local! {
    static DRAFT: RefCell<Draft> = RefCell::default();
}

fn edit(change: impl FnOnce(&mut Draft)) {
    DRAFT.with_borrow_mut(change);
    refresh();
}

#[component]
pub fn AddClass() -> Html {
    let addresses = use_addresses().and_then(Result::ok).unwrap_or_default();
    let draft = DRAFT.with_borrow(Clone::clone);
    let made = kept();
    match &draft.preview {
        _ if !made.is_empty() => slips::sheet(&made, addresses.first().map(String::as_str)),
        Some(report) => preview(report),
        None => form(&draft),
    }
}

async fn submit(dry_run: bool) -> Outcome<()> {
    let Draft { names, role, omit, .. } = DRAFT.with_borrow(Clone::clone);
    let roster = Roster { names, role: Some(role).filter(|it| !it.is_empty()), omit, dry_run };
    let report: RosterReport = client::decode(client::write("POST", "users", &roster).await?)?;
    edit(|draft| match dry_run || report.created.is_empty() {
        true => draft.preview = Some(report).filter(|_| draft.names == roster.names),
        false => {
            *draft = Draft::default();
            keep(report.created);
        }
    });
    Ok(())
}

fn form(draft: &Draft) -> Html {
    let oninput = on_value(|names| edit(|draft| (draft.names, draft.omit) = (names, Vec::new())));
    let names = html! {
        <label class="field">
            <span>{ t(T::Roster) }</span>
            <textarea name="roster" rows="8" placeholder={t(T::RosterHint)} defaultvalue={draft.names.clone()} {oninput} />
        </label>
    };
    let roles = options(&[("", T::Players), ("setter", T::Setters)]);
    let role = select(T::Role, &draft.role, roles, |role| edit(|draft| draft.role = role));
    let check = Button::new("primary", "", T::Preview);
    group("card padded", [Form::new(check, vec![names, role], async |_| submit(true).await).html()])
}

fn preview(report: &RosterReport) -> Html {
    let row = |pupil: &Pupil| {
        let username = span("meaning", fill(T::SignsInAs, &[&pupil.username]));
        let (label, unwanted) = (fill(T::LeaveOut, &[&pupil.username]), pupil.username.clone());
        let omit = Button { label, ..Button::new("round", "close", T::Close) }.on(on(move || {
            edit(|draft| {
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
    let back =
        Button::new("", "back", T::ChangeNames).on(on(|| edit(|draft| draft.preview = None)));
    let make = Form::new(button, Vec::new(), async |_| submit(false).await).html();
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
