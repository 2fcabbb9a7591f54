//! Keyboard, touch, mouse and gamepad, reduced to one stream of [`Input`].
//!
//! A key or a gamepad button is a *control*, named by a string: a key by its place on the keyboard
//! (`KeyA`, whatever the layout or input method), a button as `Pad0`, a stick as `Axis0-`. A chord
//! goes by its letter, as `Ctrl+Z`, and is Cmd on a Mac.

pub mod bindings;
mod devices;
mod event;
pub mod gamepad;
pub mod held;
mod keyboard;
pub mod pointer;

pub use devices::{Device, Devices, InputTarget};
pub use event::{Contact, DeviceEvent, Input, Key, Pointer};

/// Listens to the keyboard and to gamepads, for as long as the page lives. Fingers and the mouse are
/// listened to on a game's stage.
pub fn listen(devices: &'static Devices) {
    devices.notice_use();
    keyboard::listen(devices);
    platform::dom::on(&gloo::utils::window(), "gamepadconnected", move |_| gamepad::watch(devices))
        .forget();
}
