//! The keyboard, while a question is open. It takes its keys before the game can, since a letter of an answer may
//! also be the key that restarts.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{body, window};
use platform::{dom, json};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::panel::{Gesture, Panel};

const ARROWS: [&str; 4] = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

pub fn listen(panel: &'static Panel) -> EventListener {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&window(), "keydown", options, move |event| {
        let key: &KeyboardEvent = event.unchecked_ref();
        let is_asking = dom::try_find(&body(), "[data-phase=playing] .ask").is_some()
            && dom::try_find(&body(), "[role=dialog]").is_none();
        let is_plain = !(key.ctrl_key() || key.meta_key() || key.alt_key());
        let Some(gesture) = (is_asking && is_plain).then(|| gesture(key)).flatten() else { return };
        event.stop_propagation();
        // A button that Tab has reached is pressed in the usual way.
        if matches!(gesture, Gesture::Confirm | Gesture::Letter(' '))
            && dom::closest(event, ".ask button").is_some()
        {
            return;
        }
        event.prevent_default();
        // A key that is still held from the game answers nothing.
        panel.gestures.borrow_mut().extend((!key.repeat()).then_some(gesture));
    })
}

/// A digit goes by its place, so that it works on any layout. So does a letter, under a Chinese input method.
fn gesture(event: &KeyboardEvent) -> Option<Gesture> {
    let [code, key] =
        ["code", "key"].map(|it| json::get(event, it).as_string().unwrap_or_default());
    let digit = code
        .strip_prefix("Digit")
        .or(code.strip_prefix("Numpad"))
        .and_then(|it| it.parse::<u8>().ok());
    let letter =
        Some(key.as_str()).filter(|it| it.chars().count() == 1).or(code.strip_prefix("Key"));
    match code.as_str() {
        "Backspace" => Some(Gesture::Unpick),
        "Enter" | "NumpadEnter" => Some(Gesture::Confirm),
        // It drops a piece, so a player who is still placing one must not answer by it.
        "Space" => Some(Gesture::Letter(' ')),
        _ if digit.is_some() => digit.map(|it| Gesture::Pick(it.wrapping_sub(1))),
        code if ARROWS.contains(&code) => {
            ARROWS.iter().position(|&it| it == code).map(Gesture::Move)
        }
        _ => letter?.chars().next().filter(|it| it.is_alphabetic()).map(Gesture::Letter),
    }
}
