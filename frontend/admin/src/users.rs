//! The screen that lists all accounts.

use platform::i18n::{AdminStrings, T, t};
use platform::refresh::use_refresh;
use platform::route::AdminRoute;
use platform::url::with_query;
use shared::accounts::Role;
use shared::api::{User, UserChange};
use ui::account::{avatar, role_name};
use ui::collection::collection;
use ui::rows::{item, lines, span, word_count};
use ui::search::{select, use_search};
use ui::{Button, group, on};
use yew::prelude::*;

use crate::state::{Admin, use_admin};
use crate::user_dialog;
use crate::widgets::options;

/// The API path that lists each group of accounts, with its label.
const GROUPS: [(&str, T); 6] = [
    ("users", T::Everyone),
    ("users?role=player", T::Players),
    ("users?role=setter", T::Setters),
    ("users?role=setter&approved=false", T::Unapproved),
    ("users?role=teacher", T::Teachers),
    ("users?role=admin", T::Admins),
];
const ORDERS: [(&str, T); 3] =
    [("joined", T::Newest), ("username", T::Alphabetical), ("words", T::MostWords)];

#[component]
pub fn UsersScreen() -> Html {
    use_refresh();
    let admin = use_admin();
    let (search, query) = use_search(T::SearchPeople);
    let (path, sort) = (use_state(|| GROUPS[0].0.to_owned()), use_state(|| ORDERS[0].0.to_owned()));
    let filter = |label, state: &UseStateHandle<String>, all| {
        let setter = state.setter();
        select(label, state, options(all), move |value| setter.set(value))
    };
    html! {
        <>
            { group("toolbar", [search, Button::new("primary", "plus", T::AddAClass).to(AdminRoute::Roster)]) }
            { group("filters", [filter(T::Show, &path, &GROUPS), filter(T::Order, &sort, &ORDERS)]) }
            { collection(with_query(&path, &[("q", &query), ("sort", &sort)]), T::NoPeople, move |user| row(admin, user)) }
        </>
    }
}

fn row(admin: &'static Admin, user: User) -> Html {
    let Some(standing) = user.standing.clone() else { return Html::default() };
    let role = t(if standing.built_in { T::BuiltIn } else { role_name(admin.api, user.role) });
    let words = (user.role != Role::Player).then(|| format!(" · {}", word_count(user.words)));
    let about = format!("{} · {role}{}", user.username, words.unwrap_or_default());
    let banned = standing.banned.then(|| span("tag warm", t(T::BannedTag)));
    let names = lines([span("name", user.nickname.clone()), span("meaning", about)]);
    let content = vec![avatar(&user), names, banned.unwrap_or_default()];

    let needs_approval = user.role == Role::Setter && !standing.approved && !standing.banned;
    let approve =
        (needs_approval && admin.api.settings().is_some_and(|it| it.approval)).then(|| {
            let change = UserChange { approved: Some(true), ..UserChange::default() };
            let form = user_dialog::change_form(
                admin,
                &user,
                Button::new("", "check", T::Approve),
                change,
            )
            .html();
            html! { <div key={user.username.clone()}>{ form }</div> }
        });
    item(content, on(move || user_dialog::open(admin, &user)), approve)
}
