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
    let mut buttons = Vec::new();
    if let Some(mode) = saves::first_saved_mode(title) {
        buttons.push(
            Button::new("primary", "play", T::Continue)
                .first()
                .to(&format!("{}#{mode}", title.name)),
        );
    }
    let (class, icon) = if buttons.is_empty() { ("primary whole", "play") } else { ("whole", "") };
    buttons.push(Button::new(class, icon, T::Play).first().to(title.name));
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
