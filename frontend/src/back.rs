//! Makes Back pause a game, or open or close a menu. On a phone, a drag from the screen's edge is Back,
//! and no page can prevent that.
//!
//! Play adds one extra entry to the history, for Back to take off. Browsers skip an entry that a page adds
//! with no press in between, so a second Back in a row leaves the page.

use gloo::utils::{history, window};
use platform::{dom, nav};
use yew::prelude::*;

const EXTRA_ENTRY: &str = "in a game";

/// Catches the next Back while `has_use_for_it`. `step_back` returns whether it kept the player on the page.
#[hook]
pub fn use_back_button<F: Fn() -> bool + 'static>(has_use_for_it: bool, step_back: F) {
    // The page whose extra entry is the current one.
    let entered = use_mut_ref(|| None);
    let page = || (nav::path(), nav::query("code"));
    let current = move || nav::is_on_entry(EXTRA_ENTRY).then(page);
    use_effect_with((has_use_for_it, page()), {
        let entered = entered.clone();
        move |&(has_use_for_it, _)| {
            has_use_for_it.then(|| nav::add_entry(EXTRA_ENTRY));
            entered.replace(current());
        }
    });
    use_memo((), |()| {
        dom::on(&window(), "popstate", move |_| {
            let took_it_off = entered.replace(current()) == Some(page()) && current().is_none();
            if took_it_off && !step_back() {
                // The entry was left over from earlier play, and the player means to go.
                let _ = history().back();
            }
        })
    });
}
