//! The root component, which chooses a page by the route.

use api::scores::Scores;
use api::use_api;
use platform::nav;
use platform::refresh::use_refresh;
use platform::route::SchoolRoute;
use ui::speech;
use yew::prelude::*;

use crate::{present, print, pupil, send, teach};

#[component]
pub fn App() -> Html {
    use_refresh();
    use_effect_with((), |()| speech::watch_voices());
    let (api, id) = (use_api(), nav::query("id").and_then(|it| it.parse().ok()).unwrap_or(0));
    use_effect_with((), move |()| Scores::start_if_runs_wait(api));
    let page = match nav::route() {
        Some(SchoolRoute::Present) => html! { <present::Present /> },
        Some(SchoolRoute::Print) => html! { <print::Print /> },
        Some(SchoolRoute::Send) => html! { <send::SendHome /> },
        Some(SchoolRoute::Card) => html! { <pupil::CardPage /> },
        Some(SchoolRoute::Class) => html! { <pupil::ClassPage /> },
        Some(SchoolRoute::Work) => html! { <pupil::WorkPage {id} /> },
        Some(route) => teach::page(api, route, id),
        None => ui::page::not_found(),
    };
    // No page keeps anything of the one before.
    Html::from_iter([html! { <div key={format!("{} {id}", nav::path())}>{ page }</div> }])
}
