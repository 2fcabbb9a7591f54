//! Ignores the second tap of a double tap if the first has changed what is under the finger.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use platform::{dom, json};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, PointerEvent};

/// The longest time between the end of the first tap and the start of the second.
const MAX_GAP_MS: f64 = 350.0;
const FINGER_DRIFT_PX: i32 = 30;
const MOUSE_DRIFT_PX: i32 = 4;
/// What can be tapped to change the screen. A tap anywhere on Garden's pause screen resumes.
const CONTROLS: &str = "button, a, .scrim";

/// A tap on a control, with the control's text from before the tap.
struct Tap {
    control: Element,
    text: Option<String>,
    x: i32,
    y: i32,
    /// `None` while the pointer is still down.
    released_at: Option<f64>,
}

#[derive(Default)]
struct Guard {
    last: Option<Tap>,
    /// The pointer whose tap is being ignored, and whether it is a mouse.
    ignored: Option<(i32, bool)>,
}

/// Returns whether the event is to be ignored.
type Handler = fn(&mut Guard, &Event) -> bool;

/// Listens, before anything else does, for as long as the page lives.
pub fn listen() {
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let guard = Rc::new(RefCell::new(Guard::default()));
    let handlers: [(_, Handler); 3] = [
        ("pointerdown", Guard::pointer_down),
        ("pointerup", Guard::pointer_up),
        ("click", Guard::click),
    ];
    for (name, is_ignored) in handlers {
        let guard = guard.clone();
        let handle = move |event: &Event| {
            if is_ignored(&mut guard.borrow_mut(), event) {
                event.stop_propagation();
                (name == "click").then(|| event.prevent_default());
            }
        };
        EventListener::new_with_options(&window(), name, options, handle).forget();
    }
}

impl Tap {
    /// Whether another control is now at the tap's position, or the control's text has changed.
    fn has_been_replaced(&self) -> bool {
        let there = document().element_from_point(self.x as f32, self.y as f32);
        there.and_then(|it| it.closest(CONTROLS).ok()?).as_ref() != Some(&self.control)
            || self.control.text_content() != self.text
    }
}

impl Guard {
    fn pointer_down(&mut self, event: &Event) -> bool {
        let pointer: &PointerEvent = event.unchecked_ref();
        let (x, y, is_mouse) =
            (pointer.client_x(), pointer.client_y(), pointer.pointer_type() == "mouse");
        let drift = if is_mouse { MOUSE_DRIFT_PX } else { FINGER_DRIFT_PX };
        let is_second = self.last.as_ref().is_some_and(|first| {
            first.released_at.is_some_and(|at| event.time_stamp() - at < MAX_GAP_MS)
                && (x - first.x).abs().max((y - first.y).abs()) <= drift
                && first.has_been_replaced()
        });
        self.ignored = is_second.then(|| (pointer.pointer_id(), is_mouse));
        if !is_second {
            self.last = dom::closest(event, CONTROLS).map(|it| Tap {
                text: it.text_content(),
                control: it,
                x,
                y,
                released_at: None,
            });
        }
        is_second
    }

    fn pointer_up(&mut self, event: &Event) -> bool {
        self.last.iter_mut().for_each(|it| _ = it.released_at.get_or_insert(event.time_stamp()));
        self.ignored.is_some_and(|it| it.0 == event.unchecked_ref::<PointerEvent>().pointer_id())
    }

    /// `detail` counts the presses. It is 0 for a click made with the keyboard, which is never
    /// ignored. For a mouse it is above 1 only within the system's double-click time.
    fn click(&mut self, event: &Event) -> bool {
        let presses = json::get(event, "detail").as_f64().unwrap_or_default();
        self.ignored.take().is_some_and(|(_, is_mouse)| presses > f64::from(u8::from(is_mouse)))
    }
}
