//! What a game's page has from the server: its daily challenge, and what became of a run.

use shared::api::{DAILY, Dailies, owner_of};
use yew::prelude::*;

use crate::client::remote::use_remote;
use crate::client::scores::outbox::{self, Fate};
use crate::client::scores::{daily, seeds};
use crate::engine::title::Title;
use crate::engine::{driver, saves};
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::nav;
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
    let (answer, failure) = (use_remote("dailies".into()).get::<Dailies>(), use_state(|| None));
    let (has_answer, dailies) = (answer.is_some(), answer.and_then(Result::ok));
    // With no server, whatever is saved is all that there is to play.
    let is_todays = |id: String| {
        dailies
            .as_ref()
            .is_none_or(|it| id.contains(&it.day) && owner_of(&id).is_some() == is_signed_in)
    };
    let is_under_way = saves::saved_id(title, DAILY).is_some_and(is_todays);
    let setter = failure.setter();
    let go = move || {
        let setter = setter.clone();
        if is_under_way {
            driver::with(|driver| driver.continue_saved(DAILY));
        } else {
            wasm_bindgen_futures::spawn_local(async move {
                setter.set(daily::begin(title).await.err())
            });
        }
    };
    let has_tried = dailies.is_some_and(|it| it.tried.iter().any(|game| game == title.name));
    let at_once = go.clone();
    use_effect_with(is_wanted && has_answer, move |&is_due| _ = is_due.then(at_once));

    let (blurb, icon_name, label) = match (is_under_way, has_tried) {
        (true, _) => (T::DailyUnderWay, "play", T::ResumeChallenge),
        (false, true) => (T::DailyTried, "restart", T::PractiseChallenge),
        (false, false) if is_signed_in => (T::DailyBlurb, "play", T::TakeChallenge),
        (false, false) => (T::DailyForGuests, "play", T::TakeChallenge),
    };
    let button = Button::new("", icon_name, label).on(on(go));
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
