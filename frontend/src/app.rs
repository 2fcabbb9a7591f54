//! The arcade's root component, which picks the page.

use yew::prelude::*;

use crate::client::scores::seeds;
use crate::client::session;
use crate::engine::refresh::use_refresh;
use crate::engine::{audio, driver};
use crate::i18n::T;
use crate::pages::{self, account, scores};
use crate::{appearance, nav};

#[component]
pub fn App() -> Html {
    use_refresh();
    use_effect_with(session::user().map(|it| it.username), |name| {
        _ = name.as_ref().map(|_| seeds::sync())
    });
    let (name, page) = match nav::path().as_str() {
        "" | "index.html" => (T::Tagline, pages::home()),
        "settings" => (T::Settings, pages::settings()),
        "signin" => (T::SignIn, account::sign_in()),
        "signup" => (T::SignUp, account::sign_up()),
        "account" => (T::MyAccount, account::mine()),
        "leaderboards" => (T::Leaderboards, html! { <scores::Leaderboards /> }),
        "profile" => (T::Profile, html! { <scores::Profile /> }),
        _ => (T::NotFound, pages::not_found()),
    };
    appearance::set_title(name);
    page
}

/// Brings the document, the sound and any running game into line with the settings.
pub fn apply_settings() {
    appearance::apply();
    audio::configure();
    driver::with(|driver| driver.configure());
}
