//! The frame of a page.

use platform::assets;
use platform::i18n::{T, t};
use platform::route::Route;
use shared::api::RoomGame;
use yew::prelude::*;

use crate::rows::span;
use crate::{Button, bar, follow, text};

pub fn page(name: &'static str, content: Vec<Html>) -> Html {
    html! { <main class={format!("page {name}")} key={name}>{ content }</main> }
}

/// The picture on a game's card.
pub fn art(game: &str) -> Html {
    html! { <img loading="lazy" src={assets::url(&format!("{game}/card.svg"))} alt="" width="480" height="300" /> }
}

pub fn game_name(game: RoomGame) -> T {
    match game {
        RoomGame::Blocks => T::Blocks,
        RoomGame::Link => T::Link,
        RoomGame::Garden => T::Garden,
        RoomGame::Words => T::WordHunter,
    }
}

/// A game's picture and name, which lead to an address.
pub fn game_link(game: RoomGame, href: String) -> Html {
    let name = span("name", t(game_name(game)));
    html! { <a class="card" onclick={follow(&href)} href={href.clone()}>{ art(game.name()) }{ name }</a> }
}

pub fn home_button() -> Html {
    Button::new("round", "back", T::Home).back().to(Route::Home)
}

/// A page under the home page, with its heading as the tab's title.
pub fn titled(name: &'static str, heading: T, content: Vec<Html>) -> Html {
    platform::appearance::set_title(heading);
    page(name, [vec![bar(home_button(), heading, crate::language_button())], content].concat())
}

pub fn not_found() -> Html {
    let heading = bar(Html::default(), T::NotFound, Html::default());
    let home = Button::new("primary", "back", T::Home).back().to(Route::Home);
    page("lost", vec![heading, text("blurb", t(T::NotFoundBlurb)), home])
}
