//! Something on the server that a component shows.

use std::cell::Cell;

use gloo::timers::callback::Interval;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::{Failure, Outcome, decode, send};
use crate::engine::refresh::{refresh, use_refresh};

thread_local! {
    static EDITION: Cell<u32> = const { Cell::new(0) };
}

/// Has every [`use_remote`] fetch again.
pub fn reload() {
    EDITION.set(EDITION.get() + 1);
    refresh();
}

/// Has everything fetched again this often, while the page is in sight.
#[hook]
pub fn use_polling(every_ms: u32) {
    use_memo((), |()| {
        Interval::new(every_ms, || _ = (!gloo::utils::document().hidden()).then(reload))
    });
}

/// The latest answer, which stays on show while a newer one is on its way.
#[derive(Clone, Default)]
pub struct Remote(Option<Outcome<JsValue>>);

impl Remote {
    /// What has come, if anything has, for a caller that can do without.
    pub fn ok<R: DeserializeOwned>(&self) -> Option<R> {
        self.get()?.ok()
    }

    /// `None` until there is an answer.
    pub fn get<R: DeserializeOwned>(&self) -> Option<Outcome<R>> {
        Some(self.0.clone()?.and_then(decode))
    }
}

/// A blank `path` asks for nothing.
#[hook]
pub fn use_remote(path: String) -> Remote {
    use_refresh();
    let remote = use_state(Remote::default);
    let (setter, shown) = (remote.setter(), use_mut_ref(Shown::default));
    use_effect_with((path, EDITION.get()), move |(path, edition)| {
        if shown.borrow().path != *path {
            shown.replace(Shown { path: path.clone(), ..Shown::default() });
        }
        let (path, edition) = (path.clone(), *edition);
        wasm_bindgen_futures::spawn_local(async move {
            let answer =
                if path.is_empty() { None } else { Some(send("GET", &path, JsValue::NULL).await) };
            let is_unanswered = matches!(answer, Some(Err(Failure::Local(_))));
            let mut shown = shown.borrow_mut();
            if shown.path == path && shown.edition.is_none_or(|it| it <= edition && !is_unanswered)
            {
                shown.edition = (!is_unanswered).then_some(edition);
                setter.set(Remote(answer));
            }
        });
    });
    (*remote).clone()
}

/// What is asked for, and which answer is on show. That gives way only to a later one, and so a slow
/// server still gets its say, and a lost connection takes nothing off the screen.
#[derive(Default)]
struct Shown {
    path: String,
    edition: Option<u32>,
}
