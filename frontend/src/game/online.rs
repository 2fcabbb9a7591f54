//! What a game's page has from the server: its daily challenge, and what became of a run.

use api::remote::use_remote;
use api::scores::{Delivery, Outbox, seeds};
use api::use_api;
use engine::driver::DriverHandle;
use engine::request::Request;
use engine::saves;
use platform::format::count;
use platform::i18n::{T, fill, t};
use platform::nav;
use platform::route::Route;
use shared::api::{DAILY, Dailies};
use ui::{Button, group, icon, on, text};
use yew::prelude::*;

use crate::boards::{board_address, replay_address};
use crate::daily::{self, Saved};
use crate::guest_runs::guest_runs;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub driver: &'static DriverHandle,
    /// Whether the address asks for the challenge to begin.
    pub is_wanted: bool,
}

/// The daily challenge, and the way to the leaderboards.
#[component]
pub fn Challenge(&Props { driver, is_wanted }: &Props) -> Html {
    let (api, info, is_asking) = (use_api(), driver.info, use_mut_ref(|| false));
    let is_signed_in = seeds::owner().is_some();
    let (answer, failure) = (use_remote("dailies".into()).get::<Dailies>(), use_state(|| None));
    let (has_answer, dailies) = (answer.is_some(), answer.and_then(Result::ok));
    let has_tried =
        dailies.as_ref().is_some_and(|it| it.tried.iter().any(|game| game == info.name));
    let saved = move || match &dailies {
        Some(dailies) => daily::saved(info, dailies),
        // With no server, whatever is saved is all that there is to play.
        None => saves::saved_id(info, DAILY).map(|_| Saved::Todays),
    };
    let (under_way, setter) = (saved(), failure.setter());
    let go = move || {
        let (setter, is_asking) = (setter.clone(), is_asking.clone());
        // Another tab may have begun it since this one was drawn.
        if saved().is_some() {
            driver.send(Request::Continue(DAILY));
        } else if !is_asking.replace(true) {
            wasm_bindgen_futures::spawn_local(async move {
                setter.set(daily::begin(api, driver).await.err());
                is_asking.replace(false);
            });
        }
    };
    let at_once = go.clone();
    use_effect_with(is_wanted && has_answer, move |&is_due| _ = is_due.then(at_once));

    let (blurb, icon_name, label) = match (under_way, has_tried) {
        (Some(Saved::Todays), _) => (T::DailyUnderWay, "play", T::ResumeChallenge),
        (Some(Saved::Uncounted), _) => (T::DailySaved, "play", T::ResumeChallenge),
        (Some(Saved::Yesterdays), _) => (T::YesterdaysStillCounts, "play", T::ResumeChallenge),
        (None, true) => (T::DailyTried, "restart", T::PractiseChallenge),
        (None, false) if is_signed_in => (T::DailyBlurb, "play", T::TakeChallenge),
        (None, false) => (T::DailyForGuests, "play", T::TakeChallenge),
    };
    let button = Button::new("", icon_name, label).on(on(go));
    html! {
        <section class="card mode challenge">
            { group("badge", [icon(DAILY)]) }
            <h2>{ t(T::DailyChallenge) }</h2>
            { text("blurb", t(blurb)) }
            { failure.as_ref().map(|it| text("notice", it.text())) }
            { group("actions", [button, Button::new("", "trophy", T::Leaderboards).to(board_address(info.name, ""))]) }
        </section>
    }
}

/// What became of the run, for the result screen.
pub fn delivery(outbox: &'static Outbox) -> Html {
    let link = |label, href: String| html! { <a {href}>{ t(label) }</a> };
    let (words, links) = match outbox.latest() {
        None => return Html::default(),
        Some(Delivery::NotSignedIn) if outbox.is_latest_unclaimed() => return guest_runs(outbox),
        Some(Delivery::NotSignedIn) if seeds::owner().is_some() => (t(T::GuestRun), vec![]),
        Some(Delivery::NotSignedIn) => {
            (t(T::GuestRun), vec![link(T::SignIn, nav::with_return(Route::SignIn))])
        }
        Some(Delivery::Sending) => (t(T::RunSending), vec![]),
        Some(Delivery::Waiting) => (t(T::RunWaits), vec![]),
        Some(Delivery::Refused(failure)) => (failure.text(), vec![]),
        Some(Delivery::Kept(result, rank)) => {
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
