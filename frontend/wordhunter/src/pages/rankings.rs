//! Players and setters: ranked, sorted and searched.

use api::remote::{use_polling, use_remote};
use api::use_api;
use platform::format::count;
use platform::i18n::{T, WordStrings, fill, t};
use platform::nav;
use platform::refresh::use_refresh;
use platform::route::WordsRoute;
use platform::url::with_query;
use shared::accounts::Role;
use shared::api::{Rank, User};
use ui::account::avatar;
use ui::collection::{PagePosition, paged};
use ui::rows::{names, span};
use ui::search::{on_value, use_search};
use ui::{Button, follow, group, icon, on};
use yew::prelude::*;

use super::profile;
use crate::widgets::page;

const REFRESH_MS: u32 = 5000;

/// A figure that accounts are ranked by.
#[derive(Clone, Copy)]
struct Figure {
    /// Its name in the API.
    name: &'static str,
    label: T,
    of: fn(&User) -> u32,
}

/// The first is the one that the table is sorted by at first.
fn figures(role: Role) -> [Figure; 3] {
    let main = match role {
        Role::Setter => Figure { name: "words", label: T::Words, of: |it| it.words },
        _ => Figure { name: "stages", label: T::Stages, of: |it| it.stages },
    };
    [
        main,
        Figure { name: "level", label: T::Level, of: |it| it.level },
        Figure { name: "xp", label: T::Xp, of: |it| it.xp },
    ]
}

const BY_NAME: &str = "nickname";

#[derive(Clone, Copy)]
struct Sort {
    by: &'static str,
    is_upwards: bool,
}

/// The parameters of the ranges that have been typed, such as `min_xp`, with their values.
type Ranges = Vec<(String, String)>;

#[component]
pub fn Rankings() -> Html {
    use_refresh();
    let (api, asked) = (use_api(), use_mut_ref(|| None));
    nav::query("role").map(|role| asked.replace(Some(role == "setter")));
    let is_setter = || api.user().is_some_and(|it| it.role == Role::Setter);
    let role = if asked.borrow().unwrap_or_else(is_setter) { Role::Setter } else { Role::Player };
    html! { <div><Ranking key={role.name()} {role} /></div> }
}

#[derive(PartialEq, Properties)]
struct Props {
    role: Role,
}

#[component]
fn Ranking(&Props { role }: &Props) -> Html {
    let me = use_api().user();
    let (search, query) = use_search(T::SearchPeople);
    let (chosen, ranges) = (use_state(|| None), use_state(Ranges::new));
    let sort = chosen.unwrap_or(Sort { by: figures(role)[0].name, is_upwards: false });
    use_polling(REFRESH_MS);
    let rank_path =
        with_query("me/rank", &[("sort", if sort.by == BY_NAME { "" } else { sort.by })]);
    let my_rank = use_remote(if me.as_ref().is_some_and(|it| it.role == role) {
        rank_path
    } else {
        String::new()
    });

    let order = if sort.is_upwards { "asc" } else { "desc" };
    let mut parameters =
        vec![("role", role.name()), ("sort", sort.by), ("order", order), ("q", &query)];
    parameters.extend(ranges.iter().map(|(name, value)| (name.as_str(), value.as_str())));
    // A row's place is its rank only while nobody is left out.
    let is_ranking = sort.by != BY_NAME && parameters[3..].iter().all(|it| it.1.is_empty());
    let (head, my_name) = (head(role, sort, chosen.setter()), me.map(|it| it.username));
    let table = paged(
        with_query("users?banned=false", &parameters),
        T::NoPeople,
        move |users: Vec<User>, PagePosition { offset, total }| {
            let rank = |place: u32| {
                is_ranking
                    .then(|| if sort.is_upwards { total.saturating_sub(place) } else { place + 1 })
            };
            let rows = (offset..).zip(&users).map(|(place, user)| {
                row(user, rank(place), my_name.as_ref() == Some(&user.username))
            });
            html! { <table class="card ranking"><thead>{ head.clone() }</thead><tbody>{ for rows }</tbody></table> }
        },
    );
    let mine = my_rank.ok().map(|Rank { rank, user }| {
        html! { <table class="card ranking mine" aria-label={t(T::MyRank)}><tbody>{ row(&user, rank, true) }</tbody></table> }
    });
    page(
        T::Rankings,
        WordsRoute::Lobby,
        vec![
            tabs(role),
            search,
            range_boxes(role, &ranges),
            group("stack", [table]),
            mine.unwrap_or_default(),
        ],
    )
}

fn tabs(open: Role) -> Html {
    let tab = |(role, label): (Role, T)| {
        let show = on(move || {
            nav::replace(&with_query(WordsRoute::Rankings.as_ref(), &[("role", role.name())]))
        });
        Button { is_pressed: Some(role == open), ..Button::new("option", "", label) }.on(show)
    };
    group("options tabs", [(Role::Player, T::Players), (Role::Setter, T::Setters)].map(tab))
}

fn range_boxes(role: Role, ranges: &UseStateHandle<Ranges>) -> Html {
    let input = |figure: Figure, end: &str, label| {
        let (name, ranges) = (format!("{end}_{}", figure.name), ranges.clone());
        let oninput = on_value(move |value: String| {
            let others = ranges.iter().filter(|it| it.0 != name).cloned();
            let number =
                digits(&value).parse::<u32>().ok().map(|it| (name.clone(), it.to_string()));
            ranges.set(others.chain(number).collect());
        });
        html! { <input type="text" inputmode="numeric" aria-label={fill(label, &[&t(figure.label)])} placeholder={t(if end == "min" { T::Lowest } else { T::Highest })} {oninput} /> }
    };
    let range = |it: Figure| {
        group(
            "range",
            [
                span("name", t(it.label)),
                input(it, "min", T::AtLeast),
                span("", "–"),
                input(it, "max", T::AtMost),
            ],
        )
    };
    html! { <details class="ranges"><summary>{ icon("settings") }{ t(T::Ranges) }</summary>{ for figures(role).map(range) }</details> }
}

/// The digits of a number, typed in either width.
fn digits(text: &str) -> String {
    let narrow = |it: char| {
        if ('０'..='９').contains(&it) { char::from((it as u32 - 0xfee0) as u8) } else { it }
    };
    text.chars().map(narrow).filter(char::is_ascii_digit).collect()
}

fn head(role: Role, sort: Sort, choose: UseStateSetter<Option<Sort>>) -> Html {
    let column = |by: &'static str, label: T| {
        let is_chosen = sort.by == by;
        let (choose, is_upwards) =
            (choose.clone(), if is_chosen { !sort.is_upwards } else { by == BY_NAME });
        let order = is_chosen.then_some(if sort.is_upwards { "ascending" } else { "descending" });
        html! { <th aria-sort={order}><button onclick={on(move || choose.set(Some(Sort { by, is_upwards })))}>{ t(label) }</button></th> }
    };
    let figures = figures(role).map(|it| column(it.name, it.label));
    html! { <tr><th>{ span("unseen", t(T::Rank)) }</th>{ column(BY_NAME, T::Name) }{ for figures }</tr> }
}

fn row(user: &User, rank: Option<u32>, is_me: bool) -> Html {
    let href = profile::address(user);
    let names = names(&user.username, &user.nickname);
    let figures = figures(user.role).map(|it| html! { <td>{ count((it.of)(user)) }</td> });
    html! {
        <tr aria-current={is_me.then_some("true")} data-rank={rank.map(count)}>
            <td>{ rank.map(|it| span("rank", count(it))) }</td>
            <td><a onclick={follow(&href)} href={href.clone()}>{ avatar(user) }{ names }</a></td>
            { for figures }
        </tr>
    }
}
