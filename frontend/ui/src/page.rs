//! The frame of a page.

use platform::assets;
use platform::i18n::{T, t};
use platform::route::Route;
use yew::prelude::*;

use crate::{Button, bar, text};

pub fn page(name: &'static str, content: Vec<Html>) -> Html {
    html! { <main class={format!("page {name}")} key={name}>{ content }</main> }
}

/// The picture on a game's card.
pub fn art(game: &str) -> Html {
    html! { <img loading="lazy" src={assets::url(&format!("{game}/card.svg"))} alt="" width="480" height="300" /> }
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
