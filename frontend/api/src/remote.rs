//! Something on the server that a component shows.

use gloo::timers::callback::Interval;
use platform::refresh::use_refresh;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::{ApiResult, Failure, decode, use_api};

/// Has everything fetched again this often, while the page is in sight.
#[hook]
pub fn use_polling(every_ms: u32) {
    let api = use_api();
    use_memo((), |()| {
        Interval::new(every_ms, || _ = (!gloo::utils::document().hidden()).then(|| api.reload()))
    });
}

/// The latest answer, which stays on show while a newer one is on its way.
#[derive(Clone, Default)]
pub struct Remote(Option<ApiResult<JsValue>>);

impl Remote {
    /// What has come, if anything has, for a caller that can do without.
    pub fn ok<R: DeserializeOwned>(&self) -> Option<R> {
        self.get()?.ok()
    }

    /// The reply as it came, for a caller that decodes it.
    pub fn raw(self) -> Option<ApiResult<JsValue>> {
        self.0
    }

    /// `None` until there is an answer.
    pub fn get<R: DeserializeOwned>(&self) -> Option<ApiResult<R>> {
        Some(self.0.clone()?.and_then(decode))
    }
}

/// A blank `path` asks for nothing.
#[hook]
pub fn use_remote(path: String) -> Remote {
    use_refresh();
    let (api, remote) = (use_api(), use_state(Remote::default));
    let (setter, shown) = (remote.setter(), use_mut_ref(Shown::default));
    // Aliases come in the page's language.
    use_effect_with(
        (path, api.reloads.get(), platform::i18n::language()),
        move |(path, reload, _)| {
            if shown.borrow().path != *path {
                shown.replace(Shown { path: path.clone(), ..Shown::default() });
            }
            let (path, reload) = (path.clone(), *reload);
            wasm_bindgen_futures::spawn_local(async move {
                let answer = if path.is_empty() {
                    None
                } else {
                    Some(api.send("GET", &path, JsValue::NULL).await)
                };
                let is_unanswered = matches!(answer, Some(Err(Failure::Local(_))));
                let mut shown = shown.borrow_mut();
                if shown.path == path
                    && shown.reload.is_none_or(|it| it <= reload && !is_unanswered)
                {
                    shown.reload = (!is_unanswered).then_some(reload);
                    setter.set(Remote(answer));
                }
            });
        },
    );
    (*remote).clone()
}

/// What is asked for, and which answer is on show. Only the answer to a later request replaces it, so a
/// slow server's answers are still shown, and a lost connection takes nothing off the screen.
#[derive(Default)]
struct Shown {
    path: String,
    reload: Option<u32>,
}
