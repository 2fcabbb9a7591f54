//! Placeholders for data that is still loading or could not be fetched.

use api::{ApiResult, Failure, use_api};
use platform::i18n::{T, t};
use platform::refresh::use_refresh;
use yew::prelude::*;

use crate::{Button, group, on, text};

/// Calls `show` with the data once it has arrived. Until then, shows the wait or the failure.
pub fn loaded<R>(answer: Option<ApiResult<R>>, show: impl FnOnce(R) -> Html) -> Html {
    match answer {
        Some(Ok(value)) => show(value),
        Some(Err(failure)) => html! { <Failed {failure} /> },
        None => waiting(),
    }
}

pub fn waiting() -> Html {
    html! { <div class="status hop" role="status" aria-label={t(T::Waiting)}><i/><i/><i/><i/></div> }
}

#[derive(PartialEq, Properties)]
struct Props {
    failure: Failure,
}

#[component]
fn Failed(Props { failure }: &Props) -> Html {
    // The message must be translated again if the language changes.
    use_refresh();
    let api = use_api();
    let retry = on(|| {
        api.reload();
        wasm_bindgen_futures::spawn_local(api.load_session());
    });
    group(
        "status",
        [text("failure", failure.text()), Button::new("", "restart", T::TryAgain).on(retry)],
    )
}
