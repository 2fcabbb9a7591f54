//! Fingers and the mouse on the stage. An element with `data-action` is a button for that action;
//! everywhere else, the scene gets the pointer itself.

use gloo::events::EventListener;
use platform::{dom, json};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, PointerEvent};

use super::{Contact, DeviceEvent, Devices, Input, Pointer};

/// Buttons that work by an ordinary click.
const ORDINARY: &str = "button:not([data-action])";

/// Listens on a stage until the listeners are dropped.
pub fn listen(devices: &'static Devices, stage: &HtmlElement) -> Vec<EventListener> {
    vec![
        dom::on(stage, "pointerdown", |event| down(devices, event)),
        dom::on(stage, "pointermove", |event| send(devices, event, Contact::Move)),
        dom::on(stage, "pointerup", |event| lift(devices, event, Contact::Up)),
        dom::on(stage, "pointercancel", |event| lift(devices, event, Contact::Cancel)),
        dom::on(stage, "wheel", |event| wheel(devices, event)),
        dom::on(stage, "contextmenu", Event::prevent_default),
        // `touch-action` alone leaves iOS its double-tap zoom, magnifier and swipe back.
        dom::on(stage, "touchstart", |event| {
            if event.cancelable() && dom::closest(event, ORDINARY).is_none() {
                event.prevent_default();
            }
        }),
    ]
}

fn source(event: &PointerEvent) -> String {
    Pointer::source(event.pointer_id())
}

fn down(devices: &Devices, event: &Event) {
    let pointer: &PointerEvent = event.unchecked_ref();
    if pointer.button() != 0 || dom::closest(event, ORDINARY).is_some() {
        return;
    }
    // Captured, a mouse that leaves the window still reports its release.
    if let Some(target) = event.target() {
        let _ = target.unchecked_into::<Element>().set_pointer_capture(pointer.pointer_id());
    }
    let button = dom::closest(event, "[data-action]");
    match button.as_ref().and_then(|it| Some((it, it.get_attribute("data-action")?))) {
        Some((button, action)) => {
            dom::set_class(button, "down", true);
            devices.emit(DeviceEvent::ButtonDown { source: source(pointer), action });
        }
        None => send(devices, event, Contact::Down),
    }
}

fn lift(devices: &Devices, event: &Event, contact: Contact) {
    dom::closest(event, "[data-action]").inspect(|button| dom::set_class(button, "down", false));
    send(devices, event, contact);
    devices.emit(DeviceEvent::Up(source(event.unchecked_ref())));
}

fn wheel(devices: &Devices, event: &Event) {
    const PIXELS_TO_DOUBLE: f64 = 400.0;
    event.prevent_default();
    let [x, y, delta] = ["clientX", "clientY", "deltaY"]
        .map(|it| json::get(event, it).as_f64().unwrap_or_default());
    // A trackpad's pinch comes with Ctrl, and in smaller steps.
    let delta = delta * if json::get(event, "ctrlKey").is_truthy() { 5.0 } else { 1.0 };
    let factor = js_sys::Math::pow(2.0, -delta.clamp(-150.0, 150.0) / PIXELS_TO_DOUBLE);
    devices.emit(DeviceEvent::Moved(Input::Wheel { x, y, factor }));
}

fn send(devices: &Devices, event: &Event, contact: Contact) {
    let event: &PointerEvent = event.unchecked_ref();
    let (x, y) = (event.client_x().into(), event.client_y().into());
    let (id, time, is_mouse) =
        (event.pointer_id(), event.time_stamp(), event.pointer_type() == "mouse");
    let pointer = Pointer { id, contact, x, y, time, is_mouse, holding: None };
    devices.emit(DeviceEvent::Moved(Input::Pointer(pointer)));
}
