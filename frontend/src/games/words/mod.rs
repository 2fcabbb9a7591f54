//! WordHunter: a word shows, vanishes, and is typed from memory. The server draws and judges.

mod hunt;
mod level;
mod live;
mod lobby;
mod practice;
mod profile;
mod progress;
mod rankings;
mod review;
pub mod room;
mod set;
mod speech;

use yew::prelude::*;

use crate::client::with_query;
use crate::engine::audio;
use crate::engine::refresh::use_refresh;
use crate::i18n::{T, t};
use crate::ui::rows::{lines, span};
use crate::ui::{self, Button, group};
use crate::{appearance, nav, pages};
pub use hunt::{freeze, state, stats};
pub use progress::stages_passed;

/// Its path, and its assets' folder.
pub const NAME: &str = "words";

/// Where a list is practised, which is the link that a teacher shares.
pub fn practice_address(list: &str) -> String {
    with_query("words/practice", &[("list", list)])
}

#[component]
pub fn WordHunter() -> Html {
    use_refresh();
    use_effect_with((), |()| {
        audio::load(NAME);
        speech::watch_voices()
    });
    appearance::set_title(T::WordHunter);
    live::use_presence();
    room::use_visit();
    let page = match nav::path().as_str() {
        _ if hunt::is_on() => Html::default(),
        "words" => html! { <lobby::Lobby /> },
        "words/practice" => html! { <practice::Practice /> },
        "words/review" => html! { <review::Reviews /> },
        "words/battle" => live::page::battle(),
        "words/set" => html! { <set::SetWords /> },
        // The rankings wait behind a profile, so that Back finds them as they were.
        path @ ("words/rankings" | "words/profile") => {
            let profile = (path == "words/profile").then(|| html! { <profile::Profile /> });
            html! { <><div hidden={profile.is_some()}><rankings::Rankings /></div>{ group("", profile) }</> }
        }
        path => room::page(path).unwrap_or_else(pages::not_found),
    };
    let page = live::page::elsewhere().unwrap_or(page);
    // The hunt's screen is always there, so that the tap that starts one can raise the keyboard.
    group("wordhunter", [group("", [page]), html! { <hunt::Screen /> }])
}

/// A page whose Back button leads to `above`.
fn page(heading: T, above: &str, content: Vec<Html>) -> Html {
    let back = Button::new("round", "back", T::Back).back().to(above);
    pages::page("", [vec![ui::bar(back, heading, Html::default())], content].concat())
}

/// A heading over whatever follows.
fn section(heading: T, content: Html) -> Html {
    html! { <section class="titled"><h2>{ t(heading) }</h2>{ content }</section> }
}

/// A large button with a picture, a name and a line about it.
fn tile(
    icon: &'static str,
    label: T,
    about: AttrValue,
    href: Option<&str>,
    onclick: ui::Click,
) -> Html {
    let tag = if href.is_some() { "a" } else { "button" };
    html! {
        <@{tag} class={format!("button tile {icon}")} href={href.map(String::from)} {onclick}>
            <span class="badge">{ ui::icon(icon) }</span>
            { lines([span("name", t(label)), span("meaning", about)]) }
        </@>
    }
}
