//! The box that answers are typed in.
//!
//! Only its value is ever read: Android's keyboards send no usable key events.

use platform::{dom, json};
use shared::words::spelling::is_han;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, HtmlInputElement};

/// A property of the box, which is true while [`AnswerBox::clear`] runs.
const IS_CLEARING: &str = "isClearing";

pub struct AnswerBox {
    input: HtmlInputElement,
    /// The part that an input method is still composing.
    pub composing: String,
}

impl AnswerBox {
    pub fn new(root: &HtmlElement) -> Self {
        let input: HtmlInputElement = dom::find(root, "input").unchecked_into();
        input.set_value("");
        Self { input, composing: String::new() }
    }

    /// Showing it raises a phone's keyboard, if that is done in answer to a tap. Hiding it lowers the keyboard.
    pub fn set_shown(&self, is_shown: bool) {
        self.input.set_hidden(!is_shown);
        let _ = if is_shown { self.input.focus() } else { self.input.blur() };
    }

    pub fn text(&self) -> String {
        self.input.value()
    }

    pub fn clear(&mut self) {
        json::set(&self.input, IS_CLEARING, &true.into());
        self.input.set_value("");
        json::set(&self.input, IS_CLEARING, &false.into());
        self.composing.clear();
    }

    /// Whether the box holds Chinese, or pinyin that a keyboard has cut into more pieces than the answer has.
    /// `shape` is the answer or its outline, if either is known.
    pub fn is_in_chinese(&self, shape: Option<&str>) -> bool {
        let has_more = |text: &str, mark: char| {
            shape.is_some_and(|shape| {
                text.trim().matches(mark).count() > shape.matches(mark).count()
            })
        };
        let text = self.text();
        text.contains(|it| is_han(it) || "。，、；".contains(it))
            || has_more(&text, '\'')
            || has_more(&self.composing, ' ')
    }
}

/// Clearing the box ends any composition, which a browser may report at once as if it were typing.
pub fn is_caused_by_clearing(event: &Event) -> bool {
    json::get(&json::get(event, "target"), IS_CLEARING).is_truthy()
}
