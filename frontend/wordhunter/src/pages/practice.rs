//! Choosing a list, and the page of one list.

use api::addresses::use_address;
use api::remote::use_remote;
use platform::format::count;
use platform::i18n::{T, WordStrings, fill, t};
use platform::route::{DeviceRoute, RoomRoute, SchoolRoute, WordsRoute, practice_address};
use platform::url::{encode, with_query};
use platform::{nav, site};
use shared::accounts::Role;
use shared::api::{List, Misses};
use ui::collection::collection;
use ui::rows::{item, lines, list_summary, span};
use ui::search::use_search;
use ui::{Button, copy, follow, group, status, text};
use yew::prelude::*;

use super::unit::Unit;
use crate::context::{GameProps, WordHunter};
use crate::widgets::{page, section, tile};

#[component]
pub fn Practice(&GameProps { game }: &GameProps) -> Html {
    let (search, query) = use_search(T::SearchLists);
    let name = nav::query("list").unwrap_or_default();
    let list = use_remote(if name.is_empty() {
        String::new()
    } else {
        format!("lists/{}", encode(&name))
    });
    let address = use_address();
    if name.is_empty() {
        let path = with_query("lists?playable=true", &[("q", &query)]);
        let own = (!site::has_server())
            .then(|| Button::new("", "plus", T::MyLists).to(DeviceRoute::Lists));
        return page(
            T::Practice,
            WordsRoute::Lobby,
            vec![search, own.unwrap_or_default(), collection(path, T::NoLists, row)],
        );
    }
    page(
        T::Practice,
        WordsRoute::Practice,
        vec![status::loaded(list.get(), |list| about(game, list, address))],
    )
}

/// A list's row, which leads to practising it.
pub fn row(list: List) -> Html {
    item(vec![list_summary(&list)], follow(&practice_address(&list.name)), None)
}

fn about(game: &'static WordHunter, list: List, address: Option<String>) -> Html {
    let user = game.api.user();
    let is_owner = user
        .as_ref()
        .is_some_and(|me| me.role == Role::Admin || list.owner.as_ref() == Some(&me.username));
    let is_adult = user.is_some_and(|me| me.role != Role::Player);
    let link = address.filter(|_| is_adult).map(|it| it + &practice_address(&list.name));
    let query = [("list", list.name.as_str()), ("from", &nav::below_base())];
    let hosting = with_query(RoomRoute::NewWordRace.as_ref(), &query);
    let misses = format!("lists/{}/misses", encode(&list.name));
    let tools = [
        ("expand", T::OnTheBigScreen, SchoolRoute::Present),
        ("print", T::Worksheets, SchoolRoute::Print),
        ("qr", if is_adult { T::SendHome } else { T::SendThisList }, SchoolRoute::Send),
    ];
    let tools =
        tools.into_iter().filter(|it| it.2 != SchoolRoute::Send || is_adult || !site::has_server());
    let tools = tools.map(|(icon, label, route)| {
        Button::new("", icon, label).to(with_query(route.as_ref(), &[("list", &list.name)]))
    });
    group(
        "stack",
        [
            group("list-name", [list_summary(&list)]),
            group("", [html! { <Unit key={list.name.clone()} {game} list={list.clone()} /> }]),
            if site::has_server() {
                tile("people", T::OpenARoom, t(T::OpenARoomBlurb), Some(&hosting), follow(&hosting))
            } else {
                Html::default()
            },
            group("actions", tools),
            link.map(|link| section(T::ShareList, share(link))).unwrap_or_default(),
            if is_owner {
                section(T::MostMissed, collection(misses, T::NoMisses, missed))
            } else {
                Html::default()
            },
        ],
    )
}

fn share(link: String) -> Html {
    let code = api::qr_url(&link);
    let code = html! { <img src={code} alt={t(T::QrCode)} width="160" height="160" /> };
    group(
        "card padded share",
        [
            code,
            group("fields", [text("link", link.clone().into()), copy::button(T::CopyLink, link)]),
        ],
    )
}

fn missed(Misses { word, misses, answers }: Misses) -> Html {
    let share = format!("width:{}%", u64::from(misses) * 100 / u64::from(answers.max(1)));
    let figures = span("meaning", fill(T::MissedOf, &[&count(misses), &count(answers)]));
    html! { <li class="item">{ lines([span("name", word), figures]) }<span class="meter warm"><i style={share} /></span></li> }
}
