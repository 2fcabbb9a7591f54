//! `/lists` and `/progress`. Their strings are in `share/lang`.

mod lists;
mod paste;
mod progress;
mod progress_file;

use platform::refresh::use_refresh;
use platform::route::DeviceRoute;
use platform::{appearance, nav, settings, site};
use yew::prelude::*;

/// Shows these pages.
pub fn start_pages() {
    ui::start::start(&["lang", "messages/lang", "share/lang"], async |_| {
        settings::watch(appearance::apply);
        Ok(html! { <App /> }.into())
    });
}

#[component]
fn App() -> Html {
    use_refresh();
    match nav::route().filter(|_| !site::has_server()) {
        Some(DeviceRoute::Lists) => html! { <lists::Lists /> },
        Some(DeviceRoute::Progress) => html! { <progress::Progress /> },
        None => ui::page::not_found(),
    }
}
