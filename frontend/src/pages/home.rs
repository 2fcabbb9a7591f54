//! The arcade's front door: a card for each game.

use shared::accounts::Role;
use yew::prelude::*;

use super::{art, page};
use crate::client::session;
use crate::engine::saves;
use crate::engine::title::Title;
use crate::games::{self, words};
use crate::i18n::{T, fill, t};
use crate::ui::account::avatar;
use crate::ui::{self, Button};

pub fn home() -> Html {
    let tools = ui::group(
        "tools",
        [
            ui::language_button(),
            ui::mute_button(),
            Button::new("round", "settings", T::Settings).to("settings"),
        ],
    );
    page(
        "home",
        vec![
            ui::bar(ui::group("logo", [ui::icon("bell")]), T::Recess, tools),
            ui::group(
                "welcome",
                [ui::text("tagline", t(T::Tagline)), ui::group("visitor", visitor())],
            ),
            ui::group("notices", [ui::scores::guest_runs()]),
            ui::group("games", games::ALL.map(title_card).into_iter().chain([words_card()])),
            html! { <super::scores::Today /> },
        ],
    )
}

/// The way to one's account, or to getting one.
fn visitor() -> Vec<Html> {
    let Some(Ok(visit)) = session::visit() else { return Vec::new() };
    let Some(user) = visit.user else {
        let sign_up =
            visit.settings.sign_up_open.then(|| Button::new("", "plus", T::SignUp).to("signup"));
        return vec![Button::new("", "user", T::SignIn).to("signin"), sign_up.unwrap_or_default()];
    };
    let me = html! {
        <a class="button me" href="account" onclick={ui::follow("account")} title={t(T::MyAccount)}>
            { avatar(&user) }<span>{ user.nickname.clone() }</span>
        </a>
    };
    let manage =
        (user.role != Role::Player).then(|| Button::new("", "book", T::Manage).to("admin"));
    vec![
        me,
        manage
            .unwrap_or_else(|| Button::new("round", "trophy", T::Leaderboards).to("leaderboards")),
    ]
}

fn title_card(title: &Title) -> Html {
    let buttons = match saves::first_saved_mode(title) {
        None => vec![Button::new("primary whole", "play", T::Play).first().to(title.name)],
        Some(mode) => vec![
            Button::new("primary", "play", T::Continue)
                .first()
                .to(&format!("{}#{mode}", title.name)),
            Button::new("whole", "", T::AllModes).to(title.name),
        ],
    };
    card(title.name, title.label, title.blurb, (title.best)(), buttons)
}

fn words_card() -> Html {
    let passed = words::stages_passed();
    let best = (passed > 0).then(|| fill(T::StageNumber, &[&passed.to_string()]).to_string());
    let button =
        Button::new("primary whole", "play", if passed > 0 { T::Continue } else { T::Play });
    card(words::NAME, T::WordHunter, T::WordHunterBlurb, best, vec![button.to(words::NAME)])
}

fn card(name: &str, label: T, blurb: T, best: Option<String>, buttons: Vec<Html>) -> Html {
    html! {
        <article class="card game">
            { art(name) }
            <h2>{ t(label) }</h2>
            { best.map(|best| ui::text("best", fill(T::BestIs, &[&best]))) }
            { ui::text("blurb", t(blurb)) }
            { ui::group("actions", buttons) }
        </article>
    }
}
