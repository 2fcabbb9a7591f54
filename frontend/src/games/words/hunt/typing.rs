//! The answer box, and keeping a phone's keyboard open and out of the way.
//!
//! Only the box's value is ever read: Android's keyboards send no usable key events.

use gloo::events::EventListener;
use gloo::utils::{document, window};
use shared::words::spelling::is_han;
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget, HtmlElement, HtmlInputElement};

use super::{Hunt, Step, root, stop, with};
use crate::client::Failure;
use crate::engine::{canvas, dom, json};
use crate::i18n::T;

/// Below this many CSS pixels, as on a phone on its side with the keyboard up, the layout folds.
const SHORT: f64 = 300.0;
const EAGER_MS: f64 = 700.0;
/// What the key code is for any key that an input method has taken.
const IME_KEY: u32 = 229;
const NOT_TYPED: [&str; 4] =
    ["insertFromPaste", "insertFromDrop", "insertFromYank", "insertReplacementText"];

pub struct Typing {
    input: HtmlInputElement,
    /// The part that an input method has yet to settle.
    composing: String,
}

impl Typing {
    pub fn new(root: &HtmlElement) -> Self {
        let input: HtmlInputElement = dom::find(root, "input").unchecked_into();
        input.set_value("");
        let _ = input.focus();
        fit_to_viewport();
        Self { input, composing: String::new() }
    }

    pub fn text(&self) -> String {
        self.input.value()
    }

    pub fn clear(&mut self) {
        self.input.set_value("");
        self.composing.clear();
    }

    /// Whether the box holds Chinese, or pinyin that a keyboard has cut into syllables.
    pub fn is_in_chinese(&self, word: &str) -> bool {
        let has_more =
            |text: &str, mark: char| text.trim().matches(mark).count() > word.matches(mark).count();
        let text = self.text();
        text.contains(|it| is_han(it) || "。，、；".contains(it))
            || has_more(&text, '\'')
            || has_more(&self.composing, ' ')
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
            // A line break is how Enter reaches the form.
            let is_welcome = kind == "insertLineBreak" || with(Hunt::takes_a_letter) == Some(true);
            if !is_welcome || NOT_TYPED.iter().any(|&it| kind == it) {
                event.prevent_default();
            }
        }),
        dom::on(&input, "input", |event| {
            let composing = json::get(event, "data")
                .as_string()
                .filter(|_| json::get(event, "isComposing").is_truthy());
            with(|hunt| hunt.typed(composing.unwrap_or_default()));
        }),
        dom::on(&input, "compositionend", |_| _ = with(|hunt| hunt.typing.composing.clear())),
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
    /// Nothing is typed while the word shows. A letter that comes a moment early makes it vanish.
    fn takes_a_letter(&mut self) -> bool {
        if self.step == Step::Showing && !self.is_paused && self.hitch.is_none() {
            if self.look_ms - self.shown_ms < EAGER_MS {
                self.hide_word();
            } else {
                self.hitch = Some(Failure::Local(T::NotYet));
                self.changed();
            }
        }
        self.step == Step::Typing && !self.is_paused
    }

    /// A composition cannot be refused beforehand, so what comes too early is wiped afterwards.
    fn typed(&mut self, composing: String) {
        self.typing.composing = composing;
        match self.step {
            Step::Typing | Step::Checking => self.repaint(),
            _ => self.typing.clear(),
        }
    }
}
