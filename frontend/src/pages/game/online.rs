//! What a game's page has from the server: its daily challenge, and what became of a run.

use shared::api::{DAILY, Dailies};
use yew::prelude::*;

use crate::client::remote::use_remote;
use crate::client::scores::outbox::{self, Fate};
use crate::client::scores::{daily, seeds};
use crate::engine::title::Title;
use crate::engine::{driver, saves};
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::format::count;
use crate::ui::scores::{board_address, replay_address};
use crate::ui::{Button, group, icon, on, text};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: &'static Title,
    /// Whether the address asks for the challenge to begin.
    pub is_wanted: bool,
}

/// The daily challenge, and the way to the leaderboards.
#[component]
pub fn Challenge(&Props { title, is_wanted }: &Props) -> Html {
    let is_signed_in = seeds::owner().is_some();
    let dailies = use_remote(if is_signed_in { "dailies" } else { "" }.into()).ok::<Dailies>();
    let failure = use_state(|| None);
    let setter = failure.setter();
    let begin = move || {
        let setter = setter.clone();
        wasm_bindgen_futures::spawn_local(
            async move { setter.set(daily::begin(title).await.err()) },
        );
    };
    let at_once = begin.clone();
    use_effect_with(is_wanted, move |&is_wanted| _ = is_wanted.then(at_once));

    let has_tried = dailies.is_some_and(|it| it.tried.iter().any(|game| game == title.name));
    let (blurb, button) = match (saves::saved_ticks(title, DAILY), has_tried) {
        (Some(_), _) => (
            T::DailyUnderWay,
            Button::new("", "play", T::ResumeChallenge)
                .on(on(|| driver::with(|driver| driver.continue_saved(DAILY)))),
        ),
        (None, true) => {
            (T::DailyTried, Button::new("", "restart", T::PractiseChallenge).on(on(begin)))
        }
        (None, false) => (
            if is_signed_in { T::DailyBlurb } else { T::DailyForGuests },
            Button::new("", "play", T::TakeChallenge).on(on(begin)),
        ),
    };
    html! {
        <section class="card mode challenge">
            { group("badge", [icon(DAILY)]) }
            <h2>{ t(T::DailyChallenge) }</h2>
            { text("blurb", t(blurb)) }
            { failure.as_ref().map(|it| text("notice", it.text())) }
            { group("actions", [button, Button::new("", "trophy", T::Leaderboards).to(&board_address(title.name, ""))]) }
        </section>
    }
}

/// For the result screen.
pub fn fate() -> Html {
    let link = |label, href: String| html! { <a {href}>{ t(label) }</a> };
    let (words, links) = match outbox::latest_fate() {
        None => return Html::default(),
        Some(Fate::NotSignedIn) if seeds::owner().is_some() => (t(T::RunWaits), vec![]),
        Some(Fate::NotSignedIn) => {
            (t(T::GuestRun), vec![link(T::SignIn, nav::with_return("signin"))])
        }
        Some(Fate::Sending) => (t(T::RunSending), vec![]),
        Some(Fate::Waiting) => (t(T::RunWaits), vec![]),
        Some(Fate::Refused(failure)) => (failure.text(), vec![]),
        Some(Fate::Kept(result, rank)) => {
            let board = result
                .ranked
                .then(|| link(T::Leaderboard, board_address(&result.game, &result.mode)));
            let links = board
                .into_iter()
                .chain([link(T::Replay, replay_address(&result.game, result.run))]);
            let words = if result.ranked { t(T::RunRanked) } else { t(T::RunUnranked) };
            (rank.map_or(words, |it| fill(T::YourRank, &[&count(it)])), links.collect())
        }
    };
    html! { <p class="fate" role="status"><span>{ words }</span>{ links }</p> }
}
