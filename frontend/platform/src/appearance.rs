//! Applies the settings that affect the whole document.

use gloo::utils::{document, document_element};

use crate::i18n::{self, T, t};
use crate::refresh::refresh;
use crate::{dom, settings};

/// Applies the settings for the theme, the effects and the language.
pub fn apply() {
    let root = document_element();
    let follows_dark_system = settings::THEME.text() == "auto" && dom::matches(dom::DARK_SYSTEM);
    let is_dark = settings::THEME.text() == "dark" || follows_dark_system;
    dom::set_attribute(&root, "data-theme", if is_dark { "dark" } else { "light" });
    dom::set_class(&root, "calm", !settings::effects());
    refresh();
    wasm_bindgen_futures::spawn_local(i18n::follow_settings());
}

pub fn set_title(page: T) {
    document().set_title(&format!("{} · {}", t(T::Recess), t(page)));
}
