//! Choosing a list, and a way to practise it.

use shared::accounts::Role;
use shared::api::{List, Misses, NewAttempt};
use yew::prelude::*;

use super::hunt::{self, Prompt};
use super::{page, practice_address, room, section, speech, tile};
use crate::client::addresses::use_addresses;
use crate::client::remote::use_remote;
use crate::client::{self, encode, session, with_query};
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::collection::collection;
use crate::ui::rows::{item, lines, list_summary, span};
use crate::ui::search::use_search;
use crate::ui::{copy, follow, group, on, status, text};

#[component]
pub fn Practice() -> Html {
    let (search, query) = use_search(T::SearchLists);
    let name = nav::query("list").unwrap_or_default();
    let list = use_remote(if name.is_empty() {
        String::new()
    } else {
        format!("lists/{}", encode(&name))
    });
    let address = use_addresses().and_then(|all| all.ok()?.into_iter().next());
    if name.is_empty() {
        let path = with_query("lists?playable=true", &[("q", &query)]);
        return page(T::Practice, "words", vec![search, collection(path, T::NoLists, row)]);
    }
    page(
        T::Practice,
        "words/practice",
        vec![status::loaded(list.get(), |list| about(list, address))],
    )
}

/// A list, as a way to practise it.
pub fn row(list: List) -> Html {
    item(vec![list_summary(&list)], follow(&practice_address(&list.name)), None)
}

/// The ways to practise whatever `goal` names.
pub fn ways(goal: NewAttempt) -> Html {
    let way = |icon, label, blurb, prompt| {
        let goal = goal.clone();
        tile(icon, label, t(blurb), None, on(move || hunt::start(goal.clone(), prompt)))
    };
    let by_ear = speech::has_voice().then(|| way("sound", T::ByEar, T::ByEarBlurb, Prompt::Ear));
    let flash = way("eye", T::Flash, T::FlashBlurb, Prompt::Flash);
    group(
        "tiles",
        [
            flash,
            way("book", T::FromMeaning, T::FromMeaningBlurb, Prompt::Meaning),
            by_ear.unwrap_or_default(),
        ],
    )
}

fn about(list: List, address: Option<String>) -> Html {
    let user = session::user();
    let is_owner = user
        .as_ref()
        .is_some_and(|me| me.role == Role::Admin || list.owner.as_ref() == Some(&me.username));
    let link = address
        .filter(|_| user.is_some_and(|me| me.role != Role::Player))
        .map(|it| it + &practice_address(&list.name));
    let hosting = room::hosting_address(&list.name);
    let misses = format!("lists/{}/misses", encode(&list.name));
    group(
        "stack",
        [
            group("list-name", [list_summary(&list)]),
            ways(NewAttempt { list: Some(list.name.clone()), ..NewAttempt::default() }),
            tile("people", T::OpenARoom, t(T::OpenARoomBlurb), Some(&hosting), follow(&hosting)),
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
    let code = client::url(&with_query("qr", &[("text", &link)]));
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
