//! Changing the map of controls, which means waiting for the player to press one.

use std::cell::Cell;

use super::bindings::Bindings;
use crate::engine::driver::{self, Driver};
use crate::engine::refresh::refresh;
use crate::engine::title::Title;

thread_local! {
    static WAITING: Cell<Option<(&'static Title, &'static str)>> = const { Cell::new(None) };
}

/// Gives the next key or button to this action, or with `None` stops waiting.
pub fn wait_for(action: Option<(&'static Title, &'static str)>) {
    WAITING.set(action);
    refresh();
}

/// The action that is waiting for a control.
pub fn waiting() -> Option<&'static str> {
    WAITING.get().map(|(_, action)| action)
}

/// Offers a pressed control. Returns whether an action was waiting for one.
pub(super) fn offer(control: &str) -> bool {
    let Some((title, action)) = WAITING.take() else { return false };
    Bindings::store(title, action, control, true);
    changed();
    true
}

pub fn unbind(title: &Title, action: &str, control: &str) {
    Bindings::store(title, action, control, false);
    changed();
}

pub fn reset(title: &Title) {
    Bindings::reset(title);
    changed();
}

fn changed() {
    driver::with(Driver::configure);
    refresh();
}
