//! The ways from a game's start screen to its daily challenge, and to playing it with words or with others.
//! The last two lead to other entry points, so plain solo play downloads none of that.

use engine::driver::DriverHandle;
use platform::i18n::{T, t};
use platform::route::{RoomRoute, words_address};
use platform::site;
use shared::api::RoomGame;
use ui::{Button, group, icon, text};
use yew::prelude::*;

use super::online;

/// What a start screen has above the game's own menu, and below it.
#[derive(Default)]
pub struct OtherWays {
    pub above: Html,
    pub below: Html,
}

/// `is_wanted` says whether the address asks for the daily challenge to begin.
pub fn all(driver: &'static DriverHandle, is_wanted: bool) -> OtherWays {
    let daily = site::has_server().then(|| html! { <online::Challenge {driver} {is_wanted} /> });
    OtherWays {
        above: with_words_or_friends(driver.info.name),
        below: [against_others(driver.info.name)].into_iter().chain(daily).collect(),
    }
}

/// The row above the levels, where it needs no scrolling.
fn with_words_or_friends(name: &str) -> Html {
    if room_game(name).is_none() {
        return Html::default();
    }
    let words =
        Button { test_id: Some("with-words".into()), ..Button::new("", "book", T::WithWords) };
    let friends = || Button::new("", "people", T::PlayWithFriends).to(RoomRoute::New.of_game(name));
    let ways = [Some(words.to(words_address(name))), site::has_server().then(friends)];
    group("actions ways", ways.into_iter().flatten())
}

fn against_others(name: &str) -> Html {
    if !room_game(name).is_some_and(|it| it.is_rated()) {
        return Html::default();
    }
    let bot = Button { test_id: Some("versus-bot".into()), ..Button::new("", "bot", T::PlayABot) };
    let quick = || Button::new("", "versus", T::QuickMatch).to(RoomRoute::Quick.of_game(name));
    let ways = [Some(bot.to(RoomRoute::Bot.of_game(name))), site::has_server().then(quick)];
    html! {
        <section class="card mode together">
            { group("badge", [icon("versus")]) }
            <h2>{ t(T::FindARival) }</h2>
            { text("blurb", t(T::FindARivalBlurb)) }
            { group("actions", ways.into_iter().flatten()) }
        </section>
    }
}

/// The games that rooms play are also those that have words.
fn room_game(name: &str) -> Option<RoomGame> {
    RoomGame::ALL.into_iter().find(|it| it.name() == name)
}
