//! A hunt adds an entry to the history, so that Back ends it and does not leave the page.

use std::cell::Cell;

use gloo::events::EventListener;
use gloo::utils::{history, window};

use crate::engine::dom;
use crate::nav;

const ENTRY: &str = "in a hunt";

thread_local! {
    /// Whether the next step back is this module's own. A new hunt may start before it happens.
    static IS_STEPPING_BACK: Cell<bool> = const { Cell::new(false) };
}

pub fn listen() -> EventListener {
    dom::on(&window(), "popstate", |_| match IS_STEPPING_BACK.take() {
        true if super::is_on() => add_entry(),
        true => {}
        false => super::end(),
    })
}

pub fn add_entry() {
    nav::add_entry(ENTRY);
}

pub fn remove_entry() {
    if nav::is_on_entry(ENTRY) && !IS_STEPPING_BACK.replace(true) {
        let _ = history().back();
    }
}
