//! The arcade: the home page, the settings, accounts and scores.

use engine::driver::state_outside_a_game;
use engine::meter::Meter;
use engine::{console, input};
use platform::i18n::T;
use platform::refresh::use_refresh;
use platform::route::Route;
use platform::{appearance, nav};
use yew::prelude::*;

use crate::context::{Context, follow_settings};
use crate::pages::{self, account, scores};

/// Shows the arcade.
pub fn start_arcade() {
    ui::start::start(&["lang", "messages/lang"], async |api| {
        follow_settings(|| ());
        let context = Context::start(api);
        input::listen(&context.devices);
        console::install(state_outside_a_game, || Meter::default().stats(), &games::ALL);
        Ok(html! { <Arcade {context} /> }.into())
    });
}

#[derive(PartialEq, Properties)]
struct Props {
    context: &'static Context,
}

#[component]
fn Arcade(&Props { context }: &Props) -> Html {
    use_refresh();
    let api = context.api;
    use_effect_with(api.user().map(|it| it.username), move |name| {
        if name.is_some() {
            context.scores.sync();
        }
    });
    let (title, page) = match nav::route() {
        Some(Route::Home) => (T::Tagline, pages::home(context)),
        Some(Route::Settings) => (T::Settings, pages::settings(&context.devices)),
        Some(Route::SignIn) => (T::SignIn, account::sign_in(api)),
        Some(Route::SignUp) => (T::SignUp, account::sign_up(api)),
        Some(Route::Account) => (T::MyAccount, account::mine(api)),
        Some(Route::Leaderboards) => (T::Leaderboards, html! { <scores::Leaderboards /> }),
        Some(Route::Profile) => (T::Profile, html! { <scores::Profile /> }),
        None => (T::NotFound, ui::page::not_found()),
    };
    appearance::set_title(title);
    page
}
