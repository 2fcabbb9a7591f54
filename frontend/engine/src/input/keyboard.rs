//! Keys: offered to the game first, and then used to move about dialogs.

use gloo::utils::window;
use js_sys::{Function, Map, Promise};
use platform::refresh::refresh;
use platform::{dom, json};
use ui::focus;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::KeyboardEvent;

use super::{DeviceEvent, Devices, Key};

pub(super) fn listen(devices: &'static Devices) {
    dom::on(&window(), "keydown", |event| key_down(devices, event.unchecked_ref())).forget();
    dom::on(&window(), "keyup", |event| key_up(devices, event.unchecked_ref())).forget();
    spawn_local(async { _ = learn_layout(devices).await });
}

/// Only Chromium tells the layout, and only over HTTPS.
async fn learn_layout(devices: &Devices) -> Result<(), JsValue> {
    let keyboard = json::get(&window().navigator(), "keyboard");
    let ask: Function = json::get(&keyboard, "getLayoutMap").dyn_into()?;
    let layout: Map = JsFuture::from(Promise::from(ask.call0(&keyboard)?)).await?.into();
    layout.for_each(&mut |key, code| _ = devices.printed.set(&code, &key));
    refresh();
    Ok(())
}

fn key_down(devices: &Devices, event: &KeyboardEvent) {
    let Some(code) = json::get(event, "code").as_string().filter(|it| !it.is_empty()) else {
        return;
    };
    let printed = event.key();
    let is_plain = printed.len() == 1 && printed != " " && !event.shift_key() && !event.alt_key();
    if is_plain && !code.starts_with("Numpad") {
        devices.printed.set(&code.as_str().into(), &printed.as_str().into());
    }
    let key = Key {
        code: code.clone(),
        chord: chord(event, &code),
        is_repeat: event.repeat(),
        has_ctrl: event.ctrl_key(),
        has_alt: event.alt_key(),
        has_meta: event.meta_key(),
    };
    let is_used = rebinding_key(devices, &key)
        || devices.emit(DeviceEvent::KeyDown(key))
        || focus::key(event, &code, devices.is_at_menu());
    if is_used {
        event.prevent_default();
    }
}

fn key_up(devices: &Devices, event: &KeyboardEvent) {
    let code = json::get(event, "code").as_string().unwrap_or_default();
    // macOS sends no keyup for a key that comes up while Cmd is down.
    devices.emit(if code.starts_with("Meta") { DeviceEvent::AllUp } else { DeviceEvent::Up(code) });
}

/// Takes every key while an action is waiting for one.
fn rebinding_key(devices: &Devices, key: &Key) -> bool {
    if devices.rebinding().is_none() {
        return false;
    }
    match key.code.as_str() {
        _ if key.is_repeat => {}
        "Escape" | "Tab" | "F1" | "MetaLeft" | "MetaRight" => devices.rebind(None),
        code => _ = devices.bind_if_waiting(code),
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
