//! The pieces that several of WordHunter's screens share.

use api::Api;
use platform::i18n::{T, t};
use platform::nav;
use platform::route::{Route, WordsRoute};
use shared::api::Card;
use ui::rows::{entry, lines, span};
use ui::{Button, group, icon, speech, text};
use yew::prelude::*;

/// A page whose Back button leads to `above`.
pub fn page(heading: T, above: WordsRoute, content: Vec<Html>) -> Html {
    let back = Button::new("round", "back", T::Back).back().to(above);
    ui::page::page("", [vec![ui::bar(back, heading, Html::default())], content].concat())
}

/// A heading over whatever follows.
pub fn section(heading: T, content: Html) -> Html {
    html! { <section class="titled"><h2>{ t(heading) }</h2>{ content }</section> }
}

/// A large button with a picture, a name and a line about it.
pub fn tile(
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

/// Asks a guest to sign in or up, and brings them back here afterwards.
pub fn invitation(api: &'static Api, reason: T) -> Html {
    let is_open = api.settings().is_some_and(|it| it.sign_up_open);
    let sign_up =
        is_open.then(|| Button::new("", "plus", T::SignUp).to(nav::with_return(Route::SignUp)));
    let sign_in = Button::new("", "user", T::SignIn).to(nav::with_return(Route::SignIn));
    group(
        "invitation",
        [text("blurb", t(reason)), group("actions", [sign_up.unwrap_or_default(), sign_in])],
    )
}

/// A word and its meaning, in a table of results.
pub fn word_cell(card: &Card) -> Html {
    let meaning = card.meaning().cloned();
    html! { <td>{ group("spoken", [lines(entry(&card.word, [&None, &meaning, &None])), speech::row_button(card)]) }</td> }
}

/// Whether an answer was right, and what it was.
pub fn answer_cell(answer: Option<(&bool, &String)>) -> Html {
    match answer {
        Some((true, _)) => {
            html! { <td class="hit">{ icon("check") }{ span("unseen", t(T::Right)) }</td> }
        }
        Some((false, typed)) => {
            html! { <td class="slip"><s>{ typed }</s>if typed.is_empty() { { "×" } }</td> }
        }
        None => html! { <td>{ "–" }</td> },
    }
}

/// Hopping dots, for a wait that the text beside them explains.
pub fn waiting_dots() -> Html {
    html! { <div class="hop" aria-hidden="true"><i/><i/><i/><i/></div> }
}
