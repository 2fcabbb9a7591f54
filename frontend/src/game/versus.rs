//! The ways from a game's start screen to playing it with others. They lead to the entry point of rooms, so solo
//! play downloads none of that.

use platform::i18n::{T, t};
use platform::route::RoomRoute;
use shared::api::RoomGame;
use ui::{Button, group, icon, text};
use yew::prelude::*;

pub fn card(name: &str) -> Html {
    let Some(game) = RoomGame::ALL.into_iter().find(|it| it.name() == name) else {
        return Html::default();
    };
    let mut ways =
        vec![Button::new("", "people", T::PlayWithFriends).to(RoomRoute::New.of_game(name))];
    if game.is_rated() {
        let bot =
            Button { test_id: Some("versus-bot".into()), ..Button::new("", "bot", T::PlayABot) };
        ways.push(bot.to(RoomRoute::Bot.of_game(name)));
        ways.push(Button::new("", "versus", T::QuickMatch).to(RoomRoute::Quick.of_game(name)));
    }
    html! {
        <section class="card mode together">
            { group("badge", [icon("versus")]) }
            <h2>{ t(T::PlayTogether) }</h2>
            { text("blurb", t(T::PlayTogetherBlurb)) }
            { group("actions", ways) }
        </section>
    }
}
