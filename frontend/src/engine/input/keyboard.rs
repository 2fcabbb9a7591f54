//! Keys: the game's, the shortcuts, and moving about dialogs.

use gloo::utils::window;
use js_sys::{Function, Map, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::KeyboardEvent;

use super::{focus, rebind};
use crate::engine::driver::{self, Driver, Phase, Sheet};
use crate::engine::refresh::refresh;
use crate::engine::{dom, json, options};

thread_local! {
    /// What is printed on each key, as far as the browser has told or the player has typed.
    static PRINTED: Map = Map::new();
}

/// The character on the key at a place, if it is known.
pub fn printed_on(code: &str) -> Option<String> {
    PRINTED.with(|printed| printed.get(&code.into())).as_string()
}

pub(super) fn listen() {
    dom::on(&window(), "keydown", |event| key_down(event.unchecked_ref())).forget();
    dom::on(&window(), "keyup", |event| key_up(event.unchecked_ref())).forget();
    spawn_local(async { _ = learn_layout().await });
}

/// Only Chromium tells the layout, and only over HTTPS.
async fn learn_layout() -> Result<(), JsValue> {
    let keyboard = json::get(&window().navigator(), "keyboard");
    let ask: Function = json::get(&keyboard, "getLayoutMap").dyn_into()?;
    let layout: Map = JsFuture::from(Promise::from(ask.call0(&keyboard)?)).await?.into();
    PRINTED.with(|printed| layout.for_each(&mut |key, code| _ = printed.set(&code, &key)));
    refresh();
    Ok(())
}

fn key_down(event: &KeyboardEvent) {
    let Some(code) = json::get(event, "code").as_string().filter(|it| !it.is_empty()) else {
        return;
    };
    let key = event.key();
    let is_plain = key.len() == 1 && key != " " && !event.shift_key() && !event.alt_key();
    if is_plain && !code.starts_with("Numpad") {
        PRINTED.with(|printed| printed.set(&code.as_str().into(), &key.as_str().into()));
    }

    let is_taken = rebinding_key(event, &code)
        || shortcut(event, &code)
        || driver::with(|driver| game_key(driver, event, &code)) == Some(true)
        || focus::key(event, &code, driver::with(|driver| driver.phase()) == Some(Phase::Menu));
    if is_taken {
        event.prevent_default();
    }
}

fn key_up(event: &KeyboardEvent) {
    let code = json::get(event, "code").as_string().unwrap_or_default();
    // macOS sends no keyup for a key that comes up while Cmd is down.
    let is_cmd = code.starts_with("Meta");
    driver::with(|driver| if is_cmd { driver.release_all() } else { driver.release(&code) });
}

fn rebinding_key(event: &KeyboardEvent, code: &str) -> bool {
    if rebind::waiting().is_none() {
        return false;
    }
    match code {
        _ if event.repeat() => {}
        "Escape" | "Tab" | "F1" | "MetaLeft" | "MetaRight" => rebind::wait_for(None),
        _ => _ = rebind::offer(code),
    }
    true
}

/// The control's name, if this is a key with Ctrl or Cmd.
fn chord(event: &KeyboardEvent, code: &str) -> Option<String> {
    let is_chord = (event.ctrl_key() || event.meta_key()) && !event.shift_key() && !event.alt_key();
    // As for the browser's own shortcuts, the letter counts, or its place if it is not Latin.
    let key = event.key();
    let letter = if key.len() == 1 { &key } else { code.trim_start_matches("Key") };
    is_chord.then(|| format!("Ctrl+{}", letter.to_ascii_uppercase()))
}

/// F1 on a game's page, and Ctrl+P and Ctrl+D once it has started. Otherwise they are the browser's.
fn shortcut(event: &KeyboardEvent, code: &str) -> bool {
    let Some((phase, sheet)) = driver::with(|driver| (driver.phase(), driver.sheet())) else {
        return false;
    };
    let chord = |wanted| phase != Phase::Menu && chord(event, code).is_some_and(|it| it == wanted);
    if !(code == "F1" || chord("Ctrl+P") || chord("Ctrl+D")) {
        return false;
    }
    if event.repeat() {
        // Held down, it would flicker.
    } else if chord("Ctrl+P") {
        options::SHOW_STATS.set((!options::SHOW_STATS.is_on()).into());
    } else if chord("Ctrl+D") {
        driver::with(Driver::toggle_state_panel);
    } else {
        driver::with(|driver| driver.show((sheet != Some(Sheet::Help)).then_some(Sheet::Help)));
    }
    true
}

fn game_key(driver: &mut Driver, event: &KeyboardEvent, code: &str) -> bool {
    let bindings = driver.bindings();
    let is_bound = |name| {
        ["Left", "Right"].iter().any(|side| bindings.action(&format!("{name}{side}")).is_some())
    };
    // Ctrl+R and the like stay the browser's, unless the player has made Ctrl or Alt a game key.
    let is_chord = event.meta_key()
        || (event.ctrl_key() && !is_bound("Control"))
        || (event.alt_key() && !is_bound("Alt"));
    let action = chord(event, code).and_then(|chord| bindings.action(&chord));
    let action = action.or(bindings.action(code).filter(|_| !is_chord));
    match action.filter(|action| driver.takes(action)) {
        // The game repeats held keys itself, at the player's own rate.
        Some(_) if event.repeat() => {}
        Some(action) => driver.press(code, action),
        // A key still held from the game must not press a button on its result.
        None => return driver.phase() == Phase::Over && event.repeat() && code != "Tab",
    }
    true
}
