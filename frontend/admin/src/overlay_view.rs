//! Shows the open dialog and the toast, and handles the keyboard and the focus for dialogs.

use gloo::utils::{body, document_element, window};
use platform::refresh::use_refresh;
use platform::{dom, json};
use ui::focus;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;
use yew::prelude::*;

use crate::state::overlay::Overlay;
use crate::state::use_admin;

/// Closes the dialog on Back or Forward, and handles Esc, Tab and the arrow keys inside it.
pub fn listen(overlay: &'static Overlay) {
    // These pages have no gamepad support, so the browser decides when to show the focus ring.
    dom::set_attribute(&document_element(), "data-device", "keyboard");
    dom::on(&window(), "popstate", move |_| overlay.close()).forget();
    let keys = dom::on(&window(), "keydown", |event| {
        // Autofill sends key events with no key.
        let code = json::get(event, "code").as_string().unwrap_or_default();
        if focus::key(event.unchecked_ref::<KeyboardEvent>(), &code, false) {
            event.prevent_default();
        }
    });
    keys.forget();
}

#[component]
pub fn OverlayView() -> Html {
    use_refresh();
    let overlay = &use_admin().overlay;
    let dialog = overlay.dialog();
    use_effect_with(dialog.clone(), |_| focus_dialog());
    html! {
        <>
            <div>{ dialog }</div>
            <div class="toast" role="status">{ overlay.toast().map(|toast| ui::text("", toast)) }</div>
        </>
    }
}

/// Focuses the dialog's first input if it is empty. Otherwise the dialog itself gets the focus, so
/// that no on-screen keyboard appears.
fn focus_dialog() {
    let Some(dialog) = dom::try_find(&body(), "[role=dialog]") else { return };
    let empty_input = dom::try_find(&dialog, "input").filter(|it| json::get(it, "value") == "");
    let _ = empty_input.unwrap_or(dialog).focus();
    dom::find(&body(), ".scrim").set_scroll_top(0);
}
