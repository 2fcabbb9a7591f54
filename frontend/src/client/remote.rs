//! Something on the server that a component shows.

use std::cell::Cell;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::{Outcome, decode, send};
use crate::engine::refresh::{refresh, use_refresh};

thread_local! {
    static EDITION: Cell<u32> = const { Cell::new(0) };
}

/// Has every [`use_remote`] fetch again.
pub fn reload() {
    EDITION.set(EDITION.get() + 1);
    refresh();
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
    let setter = remote.setter();
    use_effect_with((path, EDITION.get()), |(path, _)| {
        let is_wanted = Rc::new(Cell::new(true));
        let (path, is_still_wanted) = (path.clone(), is_wanted.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let answer =
                if path.is_empty() { None } else { Some(send("GET", &path, JsValue::NULL).await) };
            if is_still_wanted.get() {
                setter.set(Remote(answer));
            }
        });
        move || is_wanted.set(false)
    });
    (*remote).clone()
}
