//! Controls, shown as they are marked on the keyboard or the gamepad.

use platform::i18n::{T, fill, t};
use ui::icon;
use yew::prelude::*;

use crate::input::Devices;
use crate::input::bindings::is_gamepad;

/// The buttons of the standard gamepad layout, in order.
const PAD_BUTTONS: &str = "A B X Y LB RB LT RT Back Start LS RS ↑ ↓ ← →";

pub fn name(devices: &Devices, control: &str) -> AttrValue {
    let number =
        |prefix| control.strip_prefix(prefix)?.trim_end_matches(['-', '+']).parse::<u32>().ok();
    if let Some(button) = number("Pad").and_then(|index| PAD_BUTTONS.split(' ').nth(index as usize))
    {
        return button.into();
    }
    if let Some(axis) = number("Axis").filter(|&axis| axis < 4) {
        let arrow =
            ["←", "→", "↑", "↓"][axis as usize % 2 * 2 + usize::from(control.ends_with('+'))];
        return fill(if axis < 2 { T::LeftStick } else { T::RightStick }, &[arrow]);
    }
    if let Some(key) = control.strip_prefix("Numpad") {
        return fill(T::NumpadKey, &[key]);
    }
    match control {
        "ArrowLeft" => "←".into(),
        "ArrowRight" => "→".into(),
        "ArrowUp" => "↑".into(),
        "ArrowDown" => "↓".into(),
        "Escape" => "Esc".into(),
        "Space" => t(T::Space),
        "ShiftLeft" | "ControlLeft" | "AltLeft" => fill(T::LeftKey, &[modifier(control)]),
        "ShiftRight" | "ControlRight" | "AltRight" => fill(T::RightKey, &[modifier(control)]),
        _ => match devices.printed_on(control) {
            Some(printed) => printed.to_ascii_uppercase().into(),
            None => control.trim_start_matches("Key").trim_start_matches("Digit").to_owned().into(),
        },
    }
}

fn modifier(control: &str) -> &str {
    if control.starts_with("Control") {
        "Ctrl"
    } else {
        control.trim_end_matches("Left").trim_end_matches("Right")
    }
}

pub fn keycap(devices: &Devices, control: &str) -> Html {
    let (class, picture) =
        if is_gamepad(control) { ("pad", Some(icon("gamepad"))) } else { ("key", None) };
    html! { <kbd {class}>{ picture }{ name(devices, control) }</kbd> }
}
