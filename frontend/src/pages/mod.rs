//! One screen for each address.

pub mod account;
pub mod game;
mod home;
pub mod scores;

use yew::prelude::*;

use crate::engine::assets;
use crate::games;
use crate::i18n::{T, t};
use crate::ui::settings::SettingsForm;
use crate::ui::{self, Button};
pub use home::home;

pub fn page(name: &'static str, content: Vec<Html>) -> Html {
    html! { <main class={format!("page {name}")} key={name}>{ content }</main> }
}

pub fn art(game: &str) -> Html {
    html! { <img src={assets::url(&format!("{game}/card.svg"))} alt="" width="480" height="300" /> }
}

pub fn home_button() -> Html {
    Button::new("round", "back", T::Home).back().to("./")
}

pub fn settings() -> Html {
    let form = html! { <SettingsForm titles={games::ALL.to_vec()} /> };
    page("settings", vec![ui::bar(home_button(), T::Settings, Html::default()), form])
}

pub fn not_found() -> Html {
    let heading = ui::bar(Html::default(), T::NotFound, Html::default());
    let way_out = Button::new("primary", "back", T::Home).back().to("./");
    page("lost", vec![heading, ui::text("blurb", t(T::NotFoundBlurb)), way_out])
}
