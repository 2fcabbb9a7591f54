//! What a page knows of its input devices, and where it sends their events.

use std::cell::{Cell, RefCell};

use gloo::timers::callback::Interval;
use gloo::utils::{document_element, window};
use js_sys::Map;
use platform::refresh::refresh;
use platform::{dom, json};
use wasm_bindgen::JsCast;
use web_sys::PointerEvent;

use super::DeviceEvent;
use super::bindings::ActionSet;
use crate::audio;

const TEXT_BOX: &str = "input:read-write, textarea";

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

/// Whatever plays the game on this page.
pub trait InputTarget {
    /// Returns whether the event was used. If not, it is the menus' or the browser's.
    fn handle(&self, event: DeviceEvent) -> bool;
    /// Whether the game's start screen is showing, where arrow keys move the focus.
    fn is_at_menu(&self) -> bool;
}

/// The gamepads, as they were at the last poll.
#[derive(Default)]
pub(super) struct Pads {
    pub timer: Option<Interval>,
    pub plugged_in: usize,
    pub down: Vec<String>,
    pub was_tilted: bool,
}

/// A page has one.
#[derive(Default)]
pub struct Devices {
    /// `None` on a page with no game.
    target: Cell<Option<&'static dyn InputTarget>>,
    last_used: Cell<Option<Device>>,
    /// The action that gets the next key or button, while the player is changing its controls.
    rebinding: Cell<Option<(ActionSet, &'static str)>>,
    /// What is printed on each key, as far as the browser has told or the player has typed.
    pub(super) printed: Map,
    pub(super) pads: RefCell<Pads>,
}

platform::equal_only_to_itself!(Devices);

impl Devices {
    pub fn send_events_to(&self, target: &'static dyn InputTarget) {
        self.target.set(Some(target));
    }

    /// Returns whether the game used the event.
    pub(crate) fn emit(&self, event: DeviceEvent) -> bool {
        self.target.get().is_some_and(|target| target.handle(event))
    }

    pub(super) fn is_at_menu(&self) -> bool {
        self.target.get().is_some_and(InputTarget::is_at_menu)
    }

    /// The device used last, or the likeliest one if none has been used.
    pub fn in_hand(&self) -> Device {
        let guess =
            || if dom::matches("(pointer: coarse)") { Device::Touch } else { Device::Keyboard };
        self.last_used.get().unwrap_or_else(guess)
    }

    /// The character on the key at a place, if it is known.
    pub(crate) fn printed_on(&self, code: &str) -> Option<String> {
        self.printed.get(&code.into()).as_string()
    }

    /// Gives the next key or button to this action, or with `None` stops waiting for one.
    pub(crate) fn rebind(&self, action: Option<(ActionSet, &'static str)>) {
        self.rebinding.set(action);
        refresh();
    }

    /// The action that is waiting for a control.
    pub(crate) fn rebinding(&self) -> Option<&'static str> {
        self.rebinding.get().map(|(_, action)| action)
    }

    /// Binds a pressed control to the action that is waiting for one. Returns whether there was one.
    pub(super) fn bind_if_waiting(&self, control: &str) -> bool {
        let Some((actions, action)) = self.rebinding.take() else { return false };
        actions.set_bound(action, control, true);
        self.bindings_changed();
        true
    }

    pub(crate) fn bindings_changed(&self) {
        self.emit(DeviceEvent::Rebound);
        refresh();
    }

    pub(super) fn note_use(&self, device: Device) {
        self.set_in_hand(device);
        audio::wake();
    }

    fn set_in_hand(&self, device: Device) {
        if self.last_used.replace(Some(device)) != Some(device) {
            dom::set_attribute(&document_element(), "data-device", device.name());
        }
    }

    /// Keeps track of the device in hand, and starts the sound once the browser allows it.
    pub fn notice_use(&'static self) {
        self.set_in_hand(self.in_hand());
        // Autofill sends key events with no code. Those in a text box may come from a keyboard on the screen.
        let pressed = dom::on(&window(), "keydown", |event| {
            let code = json::get(event, "code");
            if code != "Tab" && dom::closest(event, TEXT_BOX).is_some() {
                audio::wake();
            } else if code.is_truthy() {
                self.note_use(Device::Keyboard);
            }
        });
        // Browsers allow sound when a finger lifts, not when it lands.
        let lifted = dom::on(&window(), "pointerup", |event| {
            let is_mouse = event.unchecked_ref::<PointerEvent>().pointer_type() == "mouse";
            self.note_use(if is_mouse { Device::Keyboard } else { Device::Touch });
        });
        let clicked = dom::on(&window(), "click", |event| {
            if dom::closest(event, "a, input, button:not([data-action])").is_some() {
                audio::wake();
                audio::play("shell.click");
            }
        });
        std::mem::forget((pressed, lifted, clicked));
    }
}
