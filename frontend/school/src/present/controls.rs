//! Keys and clickers, which press the buttons that a finger would.
//!
//! A clicker has Page Up, Page Down, and a key that sends B or a full stop. The first two press `.previous` and `.next`,
//! or else move among the `.pickable` buttons. The third presses `.action`, or else the button that has the focus.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::utils::{body, document, document_element, window};
use platform::dom;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

/// A digit that could begin a larger number waits this long for another.
const SECOND_DIGIT_MS: u32 = 700;

/// The number of one of the `.numbered` buttons, as it is typed.
#[derive(Default)]
struct Number {
    so_far: Cell<u32>,
    wait: RefCell<Option<Timeout>>,
}

impl Number {
    fn add(self: &Rc<Self>, digit: u32) {
        let place = |number: u32| format!(".numbered > :nth-child({number})");
        let (this, number) = (self.clone(), self.so_far.get() * 10 + digit);
        let choose = move || find(&place(this.so_far.take())).iter().for_each(HtmlElement::click);
        self.so_far.set(number);
        self.wait.take();
        match find(&place(number * 10)) {
            Some(_) => _ = self.wait.replace(Some(Timeout::new(SECOND_DIGIT_MS, choose))),
            None => choose(),
        }
    }
}

#[hook]
pub fn use_keys() {
    use_memo((), |()| {
        let number = Rc::new(Number::default());
        dom::on(&window(), "keydown", move |event| {
            let key: &KeyboardEvent = event.unchecked_ref();
            let is_for_the_page = key.ctrl_key()
                || key.meta_key()
                || key.alt_key()
                || dom::closest(event, "input, select").is_some();
            match key.key().parse() {
                _ if is_for_the_page => {}
                Ok(digit) => number.add(digit),
                Err(_) => _ = press(&key.key(), key.repeat()).map(|()| event.prevent_default()),
            }
        })
    });
}

fn find(selector: &str) -> Option<HtmlElement> {
    dom::try_find(&body(), &format!(".present {selector}:not(:disabled)"))
}

/// `None` if the key means nothing here.
fn press(key: &str, is_repeat: bool) -> Option<()> {
    let all = document().query_selector_all(".present .pickable:not(:disabled)").ok()?;
    let all = Vec::from_iter(
        (0..all.length()).filter_map(|it| all.get(it)?.dyn_into::<HtmlElement>().ok()),
    );
    let focused =
        all.iter().position(|it| document().active_element().is_some_and(|active| active == **it));
    let step = |class, to: usize| match find(class) {
        Some(button) => Some(Some(button)),
        None => all.get(to % all.len().max(1)).map(|it| it.focus().ok().and(None)),
    };
    let button = match key {
        "PageDown" | "ArrowRight" | "ArrowDown" => step(".next", focused.map_or(0, |it| it + 1))?,
        "PageUp" | "ArrowLeft" | "ArrowUp" => {
            step(".previous", (focused.unwrap_or(0) + all.len()).saturating_sub(1))?
        }
        "Enter" if dom::try_find(&body(), ".present .button:focus").is_some() => return None,
        "Enter" | " " | "b" | "B" | "." => {
            Some(find(".action").or(focused.map(|it| all[it].clone())).or(find(".next"))?)
        }
        "r" | "R" => Some(find(".again")?),
        "Escape" => Some(dom::try_find(&body(), ".present [data-back]")?),
        _ => return None,
    };
    button.filter(|_| !is_repeat).inspect(HtmlElement::click);
    Some(())
}

pub fn toggle_full_screen() {
    match document().fullscreen_element() {
        Some(_) => document().exit_fullscreen(),
        None => _ = document_element().request_fullscreen(),
    }
}

/// A size of type at which a text fits, as a style. Its room is `across` hundredths of the screen's width, and `most` of its height.
pub fn fitted(text: &str, across: u32, most: u32) -> String {
    // In hundredths of the type's size. Bold Latin letters are narrower than this in nearly every font.
    let width = |text: &str| {
        text.chars().map(|it| if it.is_ascii() { 66 } else { 104 }).sum::<u32>().max(1)
    };
    let longest = text.split(' ').filter(|it| it.is_ascii()).map(width).max().unwrap_or(0);
    let [one_line, two_lines] =
        [width(text), longest.max(width(text) * 2 / 3).max(1)].map(|it| across * 10_000 / it);
    format!(
        "font-size:max(min({most}vh,{one_line}vw / 100),min({most}vh * 0.6,{two_lines}vw / 100))"
    )
}
