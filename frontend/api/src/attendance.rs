//! Keeping a sign-in going while someone is using the page, and noticing when it has ended.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Interval;
use gloo::utils::window;
use js_sys::Date;
use platform::{dom, json};
use wasm_bindgen::JsValue;

use crate::context::{Api, SignIn};

/// How often the server is asked whether the sign-in still holds.
const CHECK_MS: u32 = 30_000;

impl Api {
    /// Watches for use of the page, for as long as it lives.
    pub fn watch_attendance(&'static self) {
        self.used_at.set(Some(Date::now()));
        for name in ["pointerdown", "keydown"] {
            let options = EventListenerOptions::run_in_capture_phase();
            EventListener::new_with_options(&window(), name, options, |_| self.note_use()).forget();
        }
        let check = || {
            if is_gamepad_in_use() {
                self.used_at.set(Some(Date::now()));
            }
            self.check_sign_in();
        };
        Interval::new(CHECK_MS, check).forget();
    }

    fn note_use(&'static self) {
        let was_unattended = self.is_unattended();
        self.used_at.set(Some(Date::now()));
        if was_unattended {
            self.check_sign_in();
        }
    }

    fn check_sign_in(&'static self) {
        if self.sign_in.get() == SignIn::Held {
            wasm_bindgen_futures::spawn_local(async {
                let visit = self.send("GET", "session", JsValue::NULL).await;
                if visit.is_ok_and(|it| json::get(&it, "user").is_null()) {
                    self.set_user(None);
                }
            });
        }
    }
}

/// A gamepad sends no events, so its timestamp is read.
fn is_gamepad_in_use() -> bool {
    let pads = window().navigator().get_gamepads().unwrap_or_default();
    let changed_at = |pad: JsValue| json::get(&pad, "timestamp").as_f64();
    pads.iter().filter_map(changed_at).any(|at| dom::now() - at < CHECK_MS.into())
}
