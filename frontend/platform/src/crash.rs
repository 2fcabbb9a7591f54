//! What happens after a panic: the page offers a reload, and whatever is running stops.

use gloo::utils::{document_element, window};
use web_sys::Event;

use crate::dom;

/// A panic hook cannot hold a page's context, so it sends this event to the window.
const CRASH_EVENT: &str = "recesscrash";

pub fn install_hook() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        set_page_state("crashed");
        let _ = Event::new(CRASH_EVENT).map(|event| window().dispatch_event(&event));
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
