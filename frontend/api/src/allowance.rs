//! What a teacher or a parent lets the player play. With the server out of reach, what was last known holds.

use gloo::timers::callback::Interval;
use gloo::utils::document;
use platform::refresh::refresh;
use shared::api::{Allowance, PLAY_REPORT_SECONDS};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use crate::{Api, decode};

/// A teacher may set a rule while a page is open, so it asks again this often.
const REPORTS_BETWEEN_CHECKS: u32 = 6;

impl Api {
    pub fn allowance(&self) -> Allowance {
        self.allowance.get()
    }

    /// Asks now, and then calls `known`. From then on it reports play, and looks for changes.
    pub fn watch_allowance(
        &'static self,
        is_playing: impl Fn() -> bool + 'static,
        known: impl FnOnce() + 'static,
    ) {
        spawn_local(async move {
            self.ask_allowance("GET").await;
            known();
        });
        let mut turns = (1..=REPORTS_BETWEEN_CHECKS).cycle();
        let check = move || match self.allowance() {
            _ if document().hidden() => {}
            Allowance { timed: true, .. } if is_playing() => {
                spawn_local(self.ask_allowance("POST"))
            }
            Allowance { bar: Some(_), .. } => spawn_local(self.ask_allowance("GET")),
            Allowance { in_class: true, .. } if turns.next() == Some(REPORTS_BETWEEN_CHECKS) => {
                spawn_local(self.ask_allowance("GET"))
            }
            _ => {}
        };
        Interval::new(PLAY_REPORT_SECONDS * 1000, check).forget();
    }

    async fn ask_allowance(&self, method: &str) {
        if platform::site::has_server()
            && let Ok(allowance) =
                self.send(method, "allowance", JsValue::NULL).await.and_then(decode)
            && self.allowance.replace(allowance) != allowance
        {
            refresh();
        }
    }
}
