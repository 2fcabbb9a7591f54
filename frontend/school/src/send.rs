//! `/send`: some words as a link and a picture, for homes that cannot reach the server.

use platform::i18n::{SchoolStrings, T, t};
use platform::route::{Route, SchoolRoute, practice_address};
use platform::{nav, site};
use shared::api::ListLink;
use shared::message::Code;
use shared::words::media::is_own_recording;
use ui::homes::{StaticSite, use_reach};
use ui::{Button, copy, group, status, text};
use yew::prelude::*;

use crate::home_link::use_home_link;
use crate::list_picture::ListPicture;
use crate::widgets::{card, page};
use crate::words::{self, Words, use_words};

#[component]
pub fn SendHome() -> Html {
    let words = use_words();
    let link = use_home_link(words.iter().flatten().next());
    let is_local =
        use_reach().is_some_and(|it| it.static_site.is_some() && !it.static_site_is_public);
    let heading = if site::has_server() { T::SendHome } else { T::SendThisList };
    if !words::are_chosen() {
        return words::chooser(heading, SchoolRoute::Send);
    }
    let content = status::loaded(words, |words| {
        let content = match link {
            _ if words.are_secret => text("notice", t(T::TestStaysHere)),
            Some(Err(failure)) if failure.code() == Code::SiteNotNamed.name() => {
                let notice = text("notice", t(T::NameASiteFirst));
                html! { <>{ notice }<StaticSite />{ worksheets() }</> }
            }
            link => status::loaded(link, |link| ways_to_send(words.clone(), link)),
        };
        let warning = html! { if is_local { { text("notice", t(T::SiteIsLocal)) } } };
        group(
            "stacked",
            [words.part_chooser(), warning, content, html! { if is_local { <StaticSite /> } }],
        )
    });
    let list = nav::query("list").map_or(Route::Home.as_ref().into(), |it| practice_address(&it));
    page(heading, "", words::way_back(list), vec![content])
}

fn worksheets() -> Html {
    Button::new("", "print", T::Worksheets).to(words::address(SchoolRoute::Print))
}

fn ways_to_send(words: Words, link: ListLink) -> Html {
    let has_own_recordings =
        words.cards.iter().flat_map(|it| &it.audio).any(|it| is_own_recording(it));
    let notices = [
        link.for_qr.is_none().then_some(T::TooLongForCode),
        link.for_qr.as_ref().filter(|it| **it != link.url).map(|_| T::CodeHasLess),
        has_own_recordings.then_some(T::RecordingsStay),
    ];
    let notices = group("notices", notices.into_iter().flatten().map(|it| text("notice", t(it))));
    let about = t(T::SendHomeBlurb);
    let address = html! { <a class="home-link" href={link.url.clone()} target="_blank" rel="noopener">{ &link.url }</a> };
    let marking = nav::query("homework")
        .and_then(|it| it.parse().ok())
        .map(|id| Button::new("", "edit", T::EnterPictures).to(SchoolRoute::Mark.of(id)));
    let actions = group(
        "actions",
        [copy::button(T::CopyLink, link.url.clone()), worksheets()].into_iter().chain(marking),
    );
    html! { <>{ card([text("", about), address, notices, actions]) }<ListPicture {words} link={Some(link)} /></> }
}
