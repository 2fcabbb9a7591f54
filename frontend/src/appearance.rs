//! What the settings mean for the whole document.

use gloo::utils::{document, document_element};

use crate::engine::refresh::refresh;
use crate::engine::{dom, options};
use crate::i18n::{self, T, t};

/// Brings the theme and the language into line with the settings.
pub fn apply() {
    let root = document_element();
    let follows_dark_system = options::THEME.text() == "auto" && dom::matches(options::DARK_SYSTEM);
    let is_dark = options::THEME.text() == "dark" || follows_dark_system;
    dom::set_attribute(&root, "data-theme", if is_dark { "dark" } else { "light" });
    dom::set_class(&root, "calm", !options::effects());
    refresh();
    wasm_bindgen_futures::spawn_local(async {
        // A language that cannot be fetched leaves the present one in place.
        let _ = i18n::load().await;
    });
}

pub fn set_title(page: T) {
    document().set_title(&format!("{} · {}", t(T::Recess), t(page)));
}
