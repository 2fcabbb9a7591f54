//! Addresses within the app. They are all relative to `<base href>`.

use gloo::events::EventListener;
use gloo::utils::{document, history, window};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::engine::refresh::refresh;

/// Shows the right page after Back and Forward.
pub fn listen() {
    EventListener::new(&window(), "popstate", |_| refresh()).forget();
}

/// The present page's path below the base, with no slash at either end.
pub fn path() -> String {
    let base = document().base_uri().ok().flatten().unwrap_or_default();
    let address = window().location().href().unwrap_or_default();
    let below = address.strip_prefix(&base).unwrap_or_default();
    below.split(['?', '#']).next().unwrap_or_default().trim_matches('/').into()
}

/// A parameter of the present address.
pub fn query(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// Goes to another page without loading anything.
pub fn go(href: &str) {
    if history().push_state_with_url(&JsValue::NULL, "", Some(href)).is_ok() {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        refresh();
    }
}

/// Like [`go`], but Back will not return here.
pub fn replace(href: &str) {
    if history().replace_state_with_url(&JsValue::NULL, "", Some(href)).is_ok() {
        window().scroll_to_with_x_and_y(0.0, 0.0);
        refresh();
    }
}

/// Loads a page afresh.
pub fn load(href: &str) {
    let _ = window().location().assign(href);
}

/// What follows `#` in the present address.
pub fn fragment() -> Option<String> {
    Some(window().location().href().ok()?.split_once('#')?.1.into())
}

/// Takes the `#fragment` off the address, so that a reload does not act on it again.
pub fn take_fragment() -> Option<String> {
    let address = window().location().href().ok()?;
    let (page, fragment) = address.split_once('#')?;
    history().replace_state_with_url(&JsValue::NULL, "", Some(page)).ok()?;
    Some(fragment.into())
}
