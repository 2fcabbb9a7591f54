//! What is sent in a message: a result as a picture (`/share`), and a challenge as a link (`/challenge`).

mod challenge;
mod game_result;
mod invitation;
mod list_result;
mod sender;

use platform::refresh::use_refresh;
use platform::route::ShareRoute;
use platform::{appearance, nav, settings};
use yew::prelude::*;

/// Shows these pages.
pub fn start() {
    ui::start::start(&["lang", "messages/lang", "share/lang"], async |_| {
        settings::watch(appearance::apply);
        Ok(html! { <App /> }.into())
    });
}

#[component]
fn App() -> Html {
    use_refresh();
    match (nav::route(), nav::query("list")) {
        (Some(ShareRoute::Share), Some(list)) => html! { <list_result::ListResult {list} /> },
        (Some(ShareRoute::Share), None) => html! { <game_result::GameResult /> },
        (Some(ShareRoute::Challenge), _) => invitation::page(),
        (None, _) => ui::page::not_found(),
    }
}
