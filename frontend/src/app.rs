//! The root component, which picks the page, and what settings mean for the whole document.

use gloo::utils::{document, document_element};
use yew::prelude::*;

use crate::engine::refresh::{refresh, use_refresh};
use crate::engine::{audio, dom, driver, options};
use crate::i18n::{self, T, t};
use crate::pages::{self, game::GamePage};
use crate::{games, nav};

#[component]
pub fn App() -> Html {
    use_refresh();
    let (name, page) = match nav::path().as_str() {
        "" | "index.html" => (T::Tagline, pages::home()),
        "settings" => (T::Settings, pages::settings()),
        path => match games::ALL.iter().find(|title| title.name == path) {
            Some(&title) => (title.label, html! { <GamePage key={title.name} {title} /> }),
            None => (T::NotFound, pages::not_found()),
        },
    };
    document().set_title(&format!("{} · {}", t(T::Recess), t(name)));
    page
}

/// Brings the document, the sound and any running game into line with the settings.
pub fn apply_settings() {
    let root = document_element();
    let follows_dark_system = options::THEME.text() == "auto" && dom::matches(options::DARK_SYSTEM);
    let is_dark = options::THEME.text() == "dark" || follows_dark_system;
    dom::set_attribute(&root, "data-theme", if is_dark { "dark" } else { "light" });
    dom::set_class(&root, "calm", !options::effects());
    audio::configure();
    driver::with(|driver| driver.configure());
    refresh();
    wasm_bindgen_futures::spawn_local(async {
        // A language that cannot be fetched leaves the present one in place.
        let _ = i18n::load().await;
    });
}
