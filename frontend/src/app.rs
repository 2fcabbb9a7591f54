//! The arcade's root component, which picks the page.

use yew::prelude::*;

use crate::engine::refresh::use_refresh;
use crate::engine::{audio, driver};
use crate::i18n::T;
use crate::pages::{self, account};
use crate::{appearance, nav};

#[component]
pub fn App() -> Html {
    use_refresh();
    let (name, page) = match nav::path().as_str() {
        "" | "index.html" => (T::Tagline, pages::home()),
        "settings" => (T::Settings, pages::settings()),
        "signin" => (T::SignIn, account::sign_in()),
        "signup" => (T::SignUp, account::sign_up()),
        "account" => (T::MyAccount, account::mine()),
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
