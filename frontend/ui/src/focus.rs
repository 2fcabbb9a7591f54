//! Moving about menus and dialogs with arrows, Tab or a gamepad.

use gloo::utils::{body, document};
use platform::dom;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, HtmlInputElement, KeyboardEvent};

const DIALOG: &str = "[role=dialog]";
const CONTROLS: &str = "a, button:enabled, input:enabled, select, textarea, [data-scrolls]";
const KEEPS_ARROWS: &str = "[data-scrolls], input:not([type=range]), select, textarea";

/// The open dialog, or else the page. Until the first render there is only the body.
fn scope() -> HtmlElement {
    dom::try_find(&body(), DIALOG).or_else(|| dom::try_find(&body(), "main")).unwrap_or_else(body)
}

fn focused() -> Option<HtmlElement> {
    let element = document().active_element().filter(|it| scope().contains(Some(it)))?;
    Some(element.unchecked_into())
}

/// Focuses the `data-autofocus` control of the dialog or page, unless the focus is already inside.
pub fn settle() {
    if focused().is_none() {
        let scope = scope();
        let _ = dom::try_find(&scope, "[data-autofocus]").unwrap_or(scope).focus();
        // Focusing scrolls to the button, but a dialog taller than the screen is read from its top.
        dom::try_find(&body(), ".scrim").inspect(|scrim| scrim.set_scroll_top(0));
    }
}

/// Focuses the next or the previous control, wrapping at the ends. If no control has the focus, it
/// goes to the `data-autofocus` button or the first control.
pub fn step(forwards: bool) {
    let Ok(controls) = scope().query_selector_all(CONTROLS) else { return };
    let (count, focused) = (controls.length(), focused());
    let at = (0..count)
        .find(|&index| controls.get(index).as_ref() == focused.as_deref().map(|it| &**it));
    let next = match at {
        Some(at) => controls.get((at + if forwards { 1 } else { count - 1 }) % count),
        None => {
            dom::try_find(&scope(), ".button[data-autofocus]").map(Into::into).or(controls.get(0))
        }
    };
    next.inspect(|control| _ = control.unchecked_ref::<HtmlElement>().focus());
}

/// Handles left and right: moves the slider if one has the focus, and otherwise moves the focus.
pub fn nudge(forwards: bool) {
    let Some(slider) = focused().filter(|it| it.matches("[type=range]") == Ok(true)) else {
        return step(forwards);
    };
    let slider: HtmlInputElement = slider.unchecked_into();
    let number = |text: String| text.parse::<i32>().unwrap_or_default();
    let change = number(slider.step()) * if forwards { 1 } else { -1 };
    slider.set_value(&(number(slider.value()) + change).to_string());
    Event::new("input").inspect(|event| _ = slider.dispatch_event(event)).ok();
}

/// Presses the focused control.
pub fn activate() {
    match focused().filter(|it| it.matches("a, button") == Ok(true)) {
        Some(control) => control.click(),
        None => step(true),
    }
}

/// Presses the screen's back or close button. Returns whether it has one.
pub fn back() -> bool {
    dom::try_find(&scope(), "[data-back]").inspect(|button| button.click()).is_some()
}

/// Handles a key that the game did not use. Returns whether it was used.
pub fn key(event: &KeyboardEvent, code: &str, in_menu: bool) -> bool {
    // After a panic the dialog is still there, but hidden, and must let Tab reach Reload.
    let in_dialog = dom::try_find(&body(), DIALOG).is_some_and(|it| it.offset_width() > 0);
    // Text that scrolls or is being typed keeps its arrow keys.
    let has_arrows = (in_dialog || in_menu) && dom::closest(event, KEEPS_ARROWS).is_none();
    match code {
        _ if event.is_composing() || event.ctrl_key() || event.meta_key() || event.alt_key() => {
            return false;
        }
        "Escape" if in_dialog && !event.repeat() => return back(),
        "Tab" if in_dialog => step(!event.shift_key()),
        "ArrowDown" | "ArrowUp" if has_arrows => step(code == "ArrowDown"),
        "ArrowRight" | "ArrowLeft" if has_arrows => nudge(code == "ArrowRight"),
        _ => return false,
    }
    true
}
