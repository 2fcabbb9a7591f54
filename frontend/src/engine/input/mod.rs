//! Keyboard, touch, mouse and gamepad, reduced to one stream of [`Input`].
//!
//! A key or a gamepad button is a *control*, named by a string: a key by its place on the keyboard
//! (`KeyA`, whatever the layout or input method), a button as `Pad0`, a stick as `Axis0-`. A chord
//! goes by its letter, as `Ctrl+Z`, and is Cmd on a Mac.

pub mod bindings;
pub mod focus;
pub mod gamepad;
pub mod held;
pub mod keyboard;
pub mod pointer;
pub mod rebind;

use std::cell::Cell;

use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::PointerEvent;

use super::{audio, dom, json};

/// What a scene hears from the player.
#[derive(Clone, Copy)]
pub enum Input {
    /// An action's control went down.
    Press(&'static str),
    /// The last of an action's controls came up.
    Release(&'static str),
    Pointer(Pointer),
    /// The wheel, or a pinch on a trackpad, asks for this much more zoom at a point.
    Wheel {
        x: f64,
        y: f64,
        factor: f64,
    },
    /// A gamepad's first stick is tilted this way, right and down, or has come back to the middle.
    Stick(Option<[f64; 2]>),
    /// Time has passed or the game has changed: held actions may repeat.
    Repeat,
    /// Forget everything that is held or half done.
    Reset,
}

/// A finger or the mouse on the stage, in CSS pixels.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub id: i32,
    pub contact: Contact,
    pub x: f64,
    pub y: f64,
    /// When it happened, which on a busy device is earlier than when it is handled.
    pub time: f64,
    pub is_mouse: bool,
    /// The action of the button that it went down on.
    pub holding: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    Down,
    Move,
    Up,
    Cancel,
}

/// What the player is holding. Someone with a mouse has a keyboard too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Touch,
    Gamepad,
}

impl Device {
    pub fn name(self) -> &'static str {
        ["keyboard", "touch", "gamepad"][self as usize]
    }
}

thread_local! {
    static LAST_USED: Cell<Option<Device>> = const { Cell::new(None) };
}

/// The device used last, or the likeliest one if none has been used.
pub fn device() -> Device {
    let guess = || if dom::matches("(pointer: coarse)") { Device::Touch } else { Device::Keyboard };
    LAST_USED.get().unwrap_or_else(guess)
}

fn note_use(device: Device) {
    set_device(device);
    audio::wake();
}

fn set_device(device: Device) {
    if LAST_USED.replace(Some(device)) != Some(device) {
        dom::set_attribute(&gloo::utils::document_element(), "data-device", device.name());
    }
}

/// Listens to every device for as long as the page lives.
pub fn listen() {
    notice_use();
    keyboard::listen();
    dom::on(&window(), "gamepadconnected", |_| gamepad::watch()).forget();
}

/// Keeps track of the device in hand, and starts the sound once the browser allows it.
pub fn notice_use() {
    set_device(device());
    // Autofill sends key events with no key, and an on-screen keyboard ones with no code.
    let pressed = dom::on(&window(), "keydown", |event| {
        if json::get(event, "code").is_truthy() {
            note_use(Device::Keyboard);
        }
    });
    // Browsers allow sound when a finger lifts, not when it lands.
    let lifted = dom::on(&window(), "pointerup", |event| {
        let is_mouse = event.unchecked_ref::<PointerEvent>().pointer_type() == "mouse";
        note_use(if is_mouse { Device::Keyboard } else { Device::Touch });
    });
    let clicked = dom::on(&window(), "click", |event| {
        if dom::closest(event, "a, input, button:not([data-action])").is_some() {
            audio::wake();
            audio::play("shell.click");
        }
    });
    std::mem::forget((pressed, lifted, clicked));
}
