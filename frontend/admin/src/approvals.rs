//! The setters who await approval, each with what they have written.

use api::remote::{use_polling, use_remote};
use platform::format::count;
use platform::i18n::{AdminStrings, T, fill, t};
use platform::url::encode;
use shared::api::{Contribution, List, MAX_PAGE, Page, User, UserChange};
use ui::account::identity;
use ui::rows::{card_lines, span};
use ui::{Button, group, on, status, text};
use yew::prelude::*;

use crate::state::use_admin;
use crate::user_dialog;

/// How many setters are shown at once. Approving one brings up the next.
const SHOWN: u32 = 3;
const POLL_MS: u32 = 5000;

#[component]
pub fn PendingApprovals() -> Html {
    let admin = use_admin();
    use_polling(POLL_MS);
    let path = format!("users?role=setter&approved=false&banned=false&sort=words&limit={SHOWN}");
    let is_on = admin.api.settings().is_some_and(|it| it.approval);
    let setters = use_remote(if is_on { path } else { String::new() }).ok::<Page<User>>();
    let Some(Page { items, total }) = setters.filter(|it| it.total > 0) else {
        return Html::default();
    };
    let heading = fill(T::AwaitingYou, &[&count(total)]);
    html! {
        <section class="waiting-setters" aria-label={heading.clone()}>
            <h2>{ heading }</h2>
            <div class="fields">
                { for items.into_iter().map(|user| html! { <SetterCard key={user.username.clone()} user={user.clone()} /> }) }
            </div>
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    user: User,
}

#[component]
fn SetterCard(Props { user }: &Props) -> Html {
    let admin = use_admin();
    let written = use_remote(format!("users/{}/words?limit={MAX_PAGE}", encode(&user.username)));
    let lists = use_remote(format!("lists?owner={}&limit={MAX_PAGE}", encode(&user.username)));
    let lists = lists.ok::<Page<List>>().map(|it| it.items).unwrap_or_default();
    let names = Vec::from_iter(lists.iter().map(|it| it.name.as_str())).join(" · ");
    let lists = (!names.is_empty())
        .then(|| text("blurb list-names", format!("{}: {names}", t(T::Lists)).into()));
    let change = UserChange { approved: Some(true), ..UserChange::default() };
    let approve =
        user_dialog::change_form(admin, user, Button::new("primary", "check", T::Approve), change);
    let opened = user.clone();
    let more = Button {
        label: fill(T::EditNamed, &[&user.nickname]),
        ..Button::new("round", "edit", T::Account)
    };
    let top = group(
        "toggle",
        [
            identity(admin.api, user),
            approve.html(),
            more.on(on(move || user_dialog::open(admin, &opened))),
        ],
    );
    group(
        "card padded",
        [top, lists.unwrap_or_default(), status::loaded(written.get(), contributions)],
    )
}

fn contributions(Page { items, total }: Page<Contribution>) -> Html {
    if total == 0 {
        return text("blurb", t(T::NothingWrittenYet));
    }
    let row = |Contribution { card, list }: &Contribution| {
        let list = list.clone().map(|name| span("tag", name));
        html! { <li class="item">{ card_lines(card) }{ list }{ ui::speech::row_button(card) }</li> }
    };
    let more = total - items.len() as u32;
    html! {
        <>
            { text("blurb", fill(T::WrittenSoFar, &[&count(total)])) }
            <ul class="items scrolls" tabindex="0" aria-label={t(T::Words)}>
                { for items.iter().map(row) }
                if more > 0 { <li class="item blurb">{ fill(T::AndMore, &[&count(more)]) }</li> }
            </ul>
        </>
    }
}
