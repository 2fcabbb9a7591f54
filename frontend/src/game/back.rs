//! Makes Back pause a game or close a sheet. On a phone, a drag from the screen's edge is Back,
//! and no page can prevent that.
//!
//! Play adds one extra entry to the history, for Back to take off.

use engine::driver::{DriverHandle, Phase};
use engine::request::Request;
use gloo::utils::{history, window};
use platform::{dom, nav};
use yew::prelude::*;

const EXTRA_ENTRY: &str = "in a game";

/// Catches the next Back while `has_use_for_it`.
#[hook]
pub fn use_back_button(driver: &'static DriverHandle, has_use_for_it: bool) {
    use_effect_with(has_use_for_it, |&has_use_for_it| {
        if has_use_for_it {
            nav::add_entry(EXTRA_ENTRY);
        }
    });
    use_memo((), |()| {
        dom::on(&window(), "popstate", move |_| {
            let took_it_off = nav::path() == driver.info.name && !nav::is_on_entry(EXTRA_ENTRY);
            if took_it_off && !step_back(driver) {
                // The entry was left over from earlier play, and the player means to go.
                let _ = history().back();
            }
        })
    });
}

/// Returns whether there was anything to pause or close.
fn step_back(driver: &DriverHandle) -> bool {
    let was_busy = driver.phase() == Phase::Playing || driver.view().sheet.is_some();
    driver.send(Request::Show(None));
    was_busy
}
