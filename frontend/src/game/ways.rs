//! The ways from a game's start screen to playing it with words, or with others. Each leads to another entry point,
//! so plain solo play downloads none of that.

use platform::i18n::{T, t};
use platform::route::{RoomRoute, words_address};
use platform::site;
use shared::api::RoomGame;
use ui::{Button, group, icon, text};
use yew::prelude::*;

pub fn with_words(name: &str) -> Html {
    let choose =
        Button { test_id: Some("with-words".into()), ..Button::new("", "list", T::ChooseWords) };
    let ways = vec![choose.to(words_address(name))];
    room_game(name)
        .map(|_| card("with-words", "book", [T::WithWords, T::WithWordsBlurb], ways))
        .unwrap_or_default()
}

pub fn together(name: &str) -> Html {
    let Some(game) = room_game(name) else { return Html::default() };
    let bot = Button { test_id: Some("versus-bot".into()), ..Button::new("", "bot", T::PlayABot) };
    let mut ways = Vec::from_iter(game.is_rated().then(|| bot.to(RoomRoute::Bot.of_game(name))));
    if !site::has_server() {
        return group("actions", ways);
    }
    ways.insert(0, Button::new("", "people", T::PlayWithFriends).to(RoomRoute::New.of_game(name)));
    ways.extend(
        game.is_rated()
            .then(|| Button::new("", "versus", T::QuickMatch).to(RoomRoute::Quick.of_game(name))),
    );
    card("together", "versus", [T::PlayTogether, T::PlayTogetherBlurb], ways)
}

/// The games that rooms play are also those that have words.
fn room_game(name: &str) -> Option<RoomGame> {
    RoomGame::ALL.into_iter().find(|it| it.name() == name)
}

fn card(class: &str, picture: &str, [heading, blurb]: [T; 2], ways: Vec<Html>) -> Html {
    html! {
        <section class={format!("card mode {class}")}>
            { group("badge", [icon(picture)]) }
            <h2>{ t(heading) }</h2>
            { text("blurb", t(blurb)) }
            { group("actions", ways) }
        </section>
    }
}
