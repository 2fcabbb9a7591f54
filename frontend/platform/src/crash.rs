//! What happens after a panic: the page offers a reload, and whatever is running stops.

use gloo::utils::{document_element, window};

use crate::dom;

/// `static/boot.js` sends this event to the window.
const CRASH_EVENT: &str = "recesscrash";

/// Logs a panic's message, in a build that has one.
pub fn install_hook() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
    }));
}

/// Calls `stop` after a panic. Whatever was borrowed at that moment stays borrowed.
pub fn on_crash(stop: impl Fn() + 'static) {
    dom::on(&window(), CRASH_EVENT, move |_| stop()).forget();
}

/// Tells `static/boot.js` what to show: the app, or an error screen.
pub fn set_page_state(state: &str) {
    dom::set_attribute(&document_element(), "data-state", state);
}
