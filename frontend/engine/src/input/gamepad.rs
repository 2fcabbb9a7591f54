//! Gamepads, polled on a timer while one is plugged in, so that menus need no frames.

use gloo::timers::callback::Interval;
use ui::focus;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

use super::devices::Pads;
use super::{Device, DeviceEvent, Devices, Input};

const POLL_MS: u32 = 8;
/// A stick counts as pushed past the first tilt, and as let go below the second.
const PUSHED: f64 = 0.6;
const LET_GO: f64 = 0.4;
/// A scene that takes the tilt itself hears of none below this.
const DEAD_ZONE: f64 = 0.3;

/// Starts polling, which goes on for as long as there is a gamepad.
pub fn watch(devices: &'static Devices) {
    devices.pads.borrow_mut().timer.get_or_insert_with(|| Interval::new(POLL_MS, || poll(devices)));
}

fn poll(devices: &Devices) {
    // Plain HTTP has no gamepads in some browsers.
    let all = gloo::utils::window().navigator().get_gamepads().unwrap_or_default();
    let all = all.iter().filter(|pad| pad.is_object()).map(Gamepad::unchecked_from_js);
    let all: Vec<_> = all.filter(Gamepad::connected).collect();

    let Pads { timer, plugged_in, down: before, was_tilted } = devices.pads.take();
    let down: Vec<_> = all.iter().flat_map(|pad| controls_down(pad, &before)).collect();
    let timer = timer.filter(|_| !all.is_empty());
    let tilt = all.iter().find_map(|pad| tilt(&axes(pad)));
    devices.pads.replace(Pads {
        timer,
        plugged_in: all.len(),
        down: down.clone(),
        was_tilted: tilt.is_some(),
    });

    if all.len() < plugged_in && devices.in_hand() == Device::Gamepad {
        devices.emit(DeviceEvent::Unplugged);
    }
    for control in before.iter().filter(|control| !down.contains(control)) {
        devices.emit(DeviceEvent::Up(control.clone()));
    }
    // Between the two, so that a stick is never heard as a direction alone.
    if was_tilted || tilt.is_some() {
        devices.emit(DeviceEvent::Moved(Input::Stick(tilt)));
    }
    down.iter()
        .filter(|control| !before.contains(control))
        .for_each(|control| pressed(devices, control));
}

fn axes(pad: &Gamepad) -> Vec<f64> {
    pad.axes().iter().map(|tilt| tilt.as_f64().unwrap_or_default()).collect()
}

fn tilt(axes: &[f64]) -> Option<[f64; 2]> {
    axes.first_chunk().copied().filter(|[x, y]| x * x + y * y > DEAD_ZONE * DEAD_ZONE)
}

fn controls_down(pad: &Gamepad, before: &[String]) -> Vec<String> {
    let mut down = sticks_pushed(&axes(pad), before);
    for (index, button) in pad.buttons().iter().enumerate() {
        if button.unchecked_into::<GamepadButton>().pressed() {
            down.push(format!("Pad{index}"));
        }
    }
    down
}

/// Each stick gives one direction at most, so a push that is slightly off is not two.
fn sticks_pushed(axes: &[f64], before: &[String]) -> Vec<String> {
    let pushed = |(stick, tilts): (usize, &[f64])| {
        let along = usize::from(tilts.get(1).is_some_and(|y| y.abs() > tilts[0].abs()));
        let sign = if tilts[along] < 0.0 { '-' } else { '+' };
        let control = format!("Axis{}{sign}", stick * 2 + along);
        let threshold = if before.contains(&control) { LET_GO } else { PUSHED };
        (tilts[along].abs() > threshold).then_some(control)
    };
    axes.chunks(2).enumerate().filter_map(pushed).collect()
}

fn pressed(devices: &Devices, control: &str) {
    devices.note_use(Device::Gamepad);
    if devices.bind_if_waiting(control) || devices.emit(DeviceEvent::PadDown(control.into())) {
        return;
    }
    match control {
        "Pad12" | "Axis1-" => focus::step(false),
        "Pad13" | "Axis1+" => focus::step(true),
        "Pad14" | "Axis0-" => focus::nudge(false),
        "Pad15" | "Axis0+" => focus::nudge(true),
        "Pad0" | "Pad9" => focus::activate(),
        "Pad1" => _ = focus::back(),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_gives_its_main_direction_only() {
        assert_eq!(sticks_pushed(&[-0.75, 0.65, 0.1, 0.9], &[]), ["Axis0-", "Axis3+"]);
    }

    #[test]
    fn a_stick_that_trembles_near_the_threshold_does_not_chatter() {
        assert!(sticks_pushed(&[0.5, 0.0], &[]).is_empty());
        assert_eq!(sticks_pushed(&[0.5, 0.0], &["Axis0+".into()]), ["Axis0+"]);
    }
}
