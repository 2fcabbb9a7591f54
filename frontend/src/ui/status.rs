//! What stands in for something that is not here yet, or could not be fetched.

use yew::prelude::*;

use super::{Button, group, on, text};
use crate::client::{Failure, Outcome, remote, session};
use crate::i18n::{T, t};

/// `show`, once there is something to show.
pub fn loaded<R>(answer: Option<Outcome<R>>, show: impl FnOnce(R) -> Html) -> Html {
    match answer {
        Some(Ok(value)) => show(value),
        Some(Err(failure)) => failed(&failure),
        None => waiting(),
    }
}

pub fn waiting() -> Html {
    html! { <div class="status hop" role="status" aria-label={t(T::Waiting)}><i/><i/><i/><i/></div> }
}

fn failed(failure: &Failure) -> Html {
    let retry = on(|| {
        remote::reload();
        wasm_bindgen_futures::spawn_local(session::load());
    });
    group(
        "status",
        [text("failure", failure.text()), Button::new("", "restart", T::TryAgain).on(retry)],
    )
}
