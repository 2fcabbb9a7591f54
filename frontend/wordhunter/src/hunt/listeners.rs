//! Turning the browser's events into a hunt's, and keeping a phone's keyboard open and out of the way.

use engine::canvas;
use gloo::events::EventListener;
use gloo::utils::{body, document, window};
use platform::{dom, json};
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget, HtmlElement};

use super::answer_box::is_caused_by_clearing;
use super::event::{EventSink, HuntEvent};

/// Below this many CSS pixels, as on a phone on its side with the keyboard up, the layout folds.
const SHORT: f64 = 300.0;
/// What the key code is for any key that an input method has taken.
const IME_KEY: u32 = 229;
const NOT_TYPED: [&str; 4] =
    ["insertFromPaste", "insertFromDrop", "insertFromYank", "insertReplacementText"];

/// The element that holds the hunt's screen.
pub fn root() -> HtmlElement {
    dom::find(&body(), ".hunt")
}

fn viewport() -> EventTarget {
    Some(json::get(&window(), "visualViewport"))
        .filter(|it| it.is_object())
        .unwrap_or(window().into())
        .unchecked_into()
}

/// A keyboard covers part of the page without resizing it, so the screen takes just what is left.
pub fn fit_to_viewport() {
    let (root, viewport) = (root(), viewport());
    let Some(height) = json::get(&viewport, "height").as_f64() else { return };
    let top = json::get(&viewport, "offsetTop").as_f64().unwrap_or_default();
    dom::set_style(&root, "height", &(canvas::decimal(height) + "px"));
    dom::set_style(&root, "top", &(canvas::decimal(top) + "px"));
    let _ = root.toggle_attribute_with_force("data-short", height < SHORT);
}

pub fn listen(root: &HtmlElement, events: &'static dyn EventSink) -> Vec<EventListener> {
    let input = dom::find(root, "input");
    vec![
        dom::on(&viewport(), "resize", |_| fit_to_viewport()),
        dom::on(&viewport(), "scroll", |_| fit_to_viewport()),
        dom::on(&window(), "blur", |_| _ = events.send(HuntEvent::WindowBlurred)),
        dom::on(&document(), "visibilitychange", |_| _ = events.send(HuntEvent::VisibilityChanged)),
        dom::on(&window(), "keydown", |event| key_down(event, events)),
        dom::on(root, "mousedown", keep_focus),
        dom::on(root, "submit", |event| {
            event.prevent_default();
            events.send(HuntEvent::Submit);
        }),
        dom::on(&input, "paste", Event::prevent_default),
        dom::on(&input, "drop", Event::prevent_default),
        dom::on(&input, "beforeinput", |event| {
            let kind = json::get(event, "inputType");
            // A line break is how Enter reaches the form.
            let is_allowed = kind == "insertLineBreak"
                || !is_caused_by_clearing(event) && events.send(HuntEvent::BeforeLetter);
            if !is_allowed || NOT_TYPED.iter().any(|&it| kind == it) {
                event.prevent_default();
            }
        }),
        dom::on(&input, "input", |event| {
            if is_caused_by_clearing(event) {
                return;
            }
            let composing = json::get(event, "data")
                .as_string()
                .filter(|_| json::get(event, "isComposing").is_truthy());
            events.send(HuntEvent::Typed(composing.unwrap_or_default()));
        }),
        dom::on(&input, "compositionend", |_| _ = events.send(HuntEvent::CompositionEnded)),
    ]
}

/// A tap anywhere leaves the focus in the box, or puts it back, and so the keyboard stays up.
fn keep_focus(event: &Event) {
    if dom::closest(event, "input, a").is_none() {
        event.prevent_default();
        let _ = dom::find(&root(), "input").focus();
    }
}

fn key_down(event: &Event, events: &'static dyn EventSink) {
    let (key, is_held) = (json::get(event, "key"), json::get(event, "repeat").is_truthy());
    let is_ime =
        json::get(event, "isComposing").is_truthy() || json::get(event, "keyCode") == IME_KEY;
    let is_boxless = dom::find(&root(), "input").hidden();
    let is_loose = document()
        .active_element()
        .is_none_or(|it| it.tag_name() != "BUTTON" && it.tag_name() != "A");
    if key == "Enter" && (is_ime || is_held) {
        // The Enter that ends a composition is no answer, and a held one must not run on.
        event.prevent_default();
    } else if key == "Escape" && !is_ime && !is_held {
        events.send(HuntEvent::Escape);
    } else if is_boxless {
        // A button that has the focus takes Enter itself.
        let is_shortcut =
            ["ctrlKey", "metaKey", "altKey"].iter().any(|it| json::get(event, it).is_truthy());
        if !is_shortcut && !is_held && (is_loose || key != "Enter") {
            if key == "Enter" {
                // The next question may have an answer box, which must not get this press too.
                event.prevent_default();
            }
            events.send(HuntEvent::Key(key.as_string().unwrap_or_default()));
        }
    } else if is_loose {
        let _ = dom::find(&root(), "input").focus();
    }
}
