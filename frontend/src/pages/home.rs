//! The arcade's front door: a card for each game.

use yew::prelude::*;

use super::{art, page};
use crate::engine::title::Title;
use crate::engine::{options, saves};
use crate::games;
use crate::i18n::{T, fill, t};
use crate::ui::{self, Button};

pub fn home() -> Html {
    let other_language = ui::on(|| options::LANGUAGE.set(t(T::OtherLanguageCode).as_str().into()));
    let tools = ui::group(
        "tools",
        [
            Button::new("round", "language", T::OtherLanguage).on(other_language),
            ui::mute_button(),
            Button::new("round", "settings", T::Settings).to("settings"),
        ],
    );
    page(
        "home",
        vec![
            ui::bar(ui::group("logo", [ui::icon("bell")]), T::Recess, tools),
            ui::text("tagline", t(T::Tagline)),
            ui::group("games", games::ALL.map(card)),
        ],
    )
}

fn card(title: &Title) -> Html {
    let buttons = match saves::first_saved_mode(title) {
        None => vec![Button::new("primary whole", "play", T::Play).first().to(title.name)],
        Some(mode) => vec![
            Button::new("primary", "play", T::Continue)
                .first()
                .to(&format!("{}#{mode}", title.name)),
            Button::new("whole", "", T::AllModes).to(title.name),
        ],
    };
    html! {
        <article class="card game">
            { art(title) }
            <h2>{ t(title.label) }</h2>
            { (title.best)().map(|best| ui::text("best", fill(T::BestIs, &[&best]))) }
            { ui::text("blurb", t(title.blurb)) }
            { ui::group("actions", buttons) }
        </article>
    }
}
