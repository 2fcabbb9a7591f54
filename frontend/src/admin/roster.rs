//! From a pasted roster to accounts, and slips to print.

use std::cell::RefCell;

use shared::api::{Pupil, Roster, RosterReport};
use yew::prelude::*;

use super::join::use_addresses;
use super::widgets::{lines, listing, on_value, options, select, skipped, span};
use crate::client::{self, Outcome};
use crate::engine::refresh::refresh;
use crate::i18n::{T, fill, t};
use crate::ui::form::Form;
use crate::ui::{Button, group, on, text};

#[derive(Clone, Default)]
struct Draft {
    names: String,
    role: String,
    preview: Option<RosterReport>,
    /// The accounts made, whose passwords exist nowhere else.
    made: Vec<Pupil>,
}

thread_local! {
    /// It outlives the screen, so that a stray tap on another tab loses no password.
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
    match &draft.preview {
        _ if !draft.made.is_empty() => slips(&draft.made, addresses.first().map(String::as_str)),
        Some(report) => preview(report),
        None => form(&draft),
    }
}

async fn submit(dry_run: bool) -> Outcome<()> {
    let Draft { names, role, .. } = DRAFT.with_borrow(Clone::clone);
    let roster = Roster { names, role: Some(role).filter(|it| !it.is_empty()), dry_run };
    let report: RosterReport = client::decode(client::write("POST", "users", &roster).await?)?;
    edit(|draft| match dry_run || report.created.is_empty() {
        true => draft.preview = Some(report).filter(|_| draft.names == roster.names),
        false => *draft = Draft { made: report.created, ..Draft::default() },
    });
    Ok(())
}

fn form(draft: &Draft) -> Html {
    let oninput = on_value(|names| edit(|draft| draft.names = names));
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
        html! { <li class="item">{ lines([span("name", pupil.nickname.clone()), username]) }</li> }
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

fn slips(made: &[Pupil], address: Option<&str>) -> Html {
    let print = Button::new("primary", "print", T::Print).on(on(|| gloo::utils::window().print()));
    let clear = Form::new(Button::new("", "", T::AddAnotherClass), Vec::new(), async |_| {
        edit(|draft| draft.made.clear());
        Ok(())
    });
    let slip = |it: &Pupil| {
        slip(&it.nickname, &it.username, it.password.as_deref().unwrap_or_default(), address)
    };
    html! {
        <>
            { group("toolbar", [text("notice", t(T::PasswordsShownOnce)), print]) }
            { group("slips", made.iter().map(slip)) }
            { group("links", [clear.asking(t(T::PasswordsWillGo)).html()]) }
        </>
    }
}

/// What one pupil needs in order to sign in.
pub fn slip(nickname: &str, username: &str, password: &str, address: Option<&str>) -> Html {
    html! {
        <div class="slip">
            <h2>{ nickname }</h2>
            <dl>
                <dt>{ t(T::Username) }</dt><dd>{ username }</dd>
                <dt>{ t(T::Password) }</dt><dd><code>{ password }</code></dd>
            </dl>
            { address.map(|it| text("blurb", format!("{it}signin").into())) }
        </div>
    }
}
