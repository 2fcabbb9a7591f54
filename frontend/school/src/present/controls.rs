//! Keys and clickers, which press the buttons that a finger would.
//!
//! A clicker has Page Up, Page Down, and a key that sends B or a full stop. The first two press `.previous` and `.next`,
//! or else move among the `.pickable` buttons. The third presses `.action`, or else the button that has the focus.

use gloo::utils::{body, document, document_element, window};
use platform::dom;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

#[hook]
pub fn use_keys() {
    use_memo((), |()| {
        dom::on(&window(), "keydown", |event| {
            let key: &KeyboardEvent = event.unchecked_ref();
            let is_for_the_page = key.ctrl_key()
                || key.meta_key()
                || key.alt_key()
                || dom::closest(event, "input, select").is_some();
            if !is_for_the_page && press(&key.key(), key.repeat()).is_some() {
                event.prevent_default();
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
        digit => Some(find(&format!(".numbered > :nth-child({})", digit.parse::<u8>().ok()?))?),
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

/// A size of type at which a text fits across the screen, as a style. `most` is in hundredths of the screen's height.
pub fn fitted(text: &str, across: u32, most: u32) -> String {
    let width: u32 = text.chars().map(|it| if it.is_ascii() { 6 } else { 10 }).sum();
    let longest =
        text.split(' ').filter(|it| it.is_ascii()).map(str::len).max().unwrap_or(0) as u32 * 7;
    // A long text may take two lines.
    format!(
        "font-size:min({most}vh,{}vw)",
        f64::from(across * 100 / (width * 2 / 3).max(longest).max(1)) / 10.0
    )
}
