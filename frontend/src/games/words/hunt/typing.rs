//! The answer box, and keeping a phone's keyboard open and out of the way.
//!
//! Only the box's value is ever read: Android's keyboards send no usable key events.

use gloo::events::EventListener;
use gloo::utils::{document, window};
use shared::words::spelling::is_han;
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget, HtmlElement, HtmlInputElement};

use super::{Hunt, Step, root, stop, with};
use crate::engine::{canvas, dom, json};

/// Below this many CSS pixels, as on a phone on its side with the keyboard up, the layout folds.
const SHORT: f64 = 300.0;
/// What the key code is for any key that an input method has taken.
const IME_KEY: u32 = 229;
const NOT_TYPED: [&str; 4] =
    ["insertFromPaste", "insertFromDrop", "insertFromYank", "insertReplacementText"];

pub struct Typing {
    input: HtmlInputElement,
    is_composing: bool,
}

impl Typing {
    pub fn new(root: &HtmlElement) -> Self {
        let input: HtmlInputElement = dom::find(root, "input").unchecked_into();
        input.set_value("");
        let _ = input.focus();
        fit_to_viewport();
        Self { input, is_composing: false }
    }

    pub fn text(&self) -> String {
        self.input.value()
    }

    pub fn clear(&mut self) {
        self.input.set_value("");
        self.is_composing = false;
    }

    /// Whether the box holds Chinese, or pinyin that a keyboard has cut into syllables.
    pub fn is_in_chinese(&self, word: &str) -> bool {
        let text = self.text();
        let is_cut = |mark: char| text.trim().matches(mark).count() > word.matches(mark).count();
        text.contains(is_han) || (self.is_composing && (is_cut('\'') || is_cut(' ')))
    }
}

fn viewport() -> EventTarget {
    Some(json::get(&window(), "visualViewport"))
        .filter(|it| it.is_object())
        .unwrap_or(window().into())
        .unchecked_into()
}

/// A keyboard covers part of the page without resizing it, so the screen takes just what is left.
fn fit_to_viewport() {
    let (root, viewport) = (root(), viewport());
    let Some(height) = json::get(&viewport, "height").as_f64() else { return };
    let top = json::get(&viewport, "offsetTop").as_f64().unwrap_or_default();
    dom::set_style(&root, "height", &(canvas::decimal(height) + "px"));
    dom::set_style(&root, "top", &(canvas::decimal(top) + "px"));
    let _ = root.toggle_attribute_with_force("data-short", height < SHORT);
}

pub fn listen(root: &HtmlElement) -> Vec<EventListener> {
    let input = dom::find(root, "input");
    let look_away =
        |_: &Event| _ = with(|hunt| (hunt.step == Step::Showing).then(|| hunt.pause(true)));
    vec![
        dom::on(&viewport(), "resize", |_| fit_to_viewport()),
        dom::on(&viewport(), "scroll", |_| fit_to_viewport()),
        dom::on(&window(), "blur", look_away),
        dom::on(&document(), "visibilitychange", |_| {
            _ = with(|hunt| document().hidden().then(|| hunt.pause(true)))
        }),
        dom::on(&window(), "keydown", key_down),
        dom::on(root, "mousedown", keep_focus),
        dom::on(root, "submit", |event| {
            event.prevent_default();
            with(Hunt::advance);
        }),
        dom::on(&input, "paste", Event::prevent_default),
        dom::on(&input, "drop", Event::prevent_default),
        dom::on(&input, "beforeinput", |event| {
            let kind = json::get(event, "inputType");
            let is_open = with(|hunt| hunt.step == Step::Typing && !hunt.is_paused) == Some(true);
            // A line break is how Enter reaches the form.
            if NOT_TYPED.iter().any(|&it| kind == it) || !(is_open || kind == "insertLineBreak") {
                event.prevent_default();
            }
        }),
        dom::on(&input, "input", |event| {
            _ = with(|hunt| hunt.typed(json::get(event, "isComposing").is_truthy()))
        }),
        dom::on(&input, "compositionend", |_| _ = with(|hunt| hunt.typing.is_composing = false)),
    ]
}

/// A tap anywhere leaves the focus in the box, or puts it back, and so the keyboard stays up.
fn keep_focus(event: &Event) {
    if dom::closest(event, "input, a").is_none() {
        event.prevent_default();
        let _ = dom::find(&root(), "input").focus();
    }
}

fn key_down(event: &Event) {
    let (key, is_held) = (json::get(event, "key"), json::get(event, "repeat").is_truthy());
    let is_ime =
        json::get(event, "isComposing").is_truthy() || json::get(event, "keyCode") == IME_KEY;
    if key == "Enter" && (is_ime || is_held) {
        // The Enter that ends a composition is no answer, and a held one must not run on.
        event.prevent_default();
    } else if key == "Escape" && !is_ime && !is_held {
        match with(|hunt| hunt.is_paused) {
            Some(true) => stop(),
            _ => _ = with(|hunt| hunt.pause(true)),
        }
    } else if document().active_element().is_none_or(|it| it.tag_name() == "BODY") {
        let _ = dom::find(&root(), "input").focus();
    }
}

impl Hunt {
    /// A composition cannot be refused beforehand, so what comes too early is wiped afterwards.
    fn typed(&mut self, is_composing: bool) {
        self.typing.is_composing = is_composing;
        match self.step {
            Step::Typing | Step::Checking => self.repaint(),
            _ => self.typing.clear(),
        }
    }
}
