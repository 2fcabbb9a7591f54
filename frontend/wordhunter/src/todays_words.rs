//! The home page's way to whatever is next in learning words.

use api::my_words::use_my_words;
use platform::i18n::{T, fill, t};
use platform::refresh::use_refresh;
use platform::route::{WordsRoute, practice_address};
use ui::rows::word_count;
use ui::{follow, group, icon};
use yew::prelude::*;

use crate::learner::how_far;

/// It leads to the words that are due, or else to the last list, or else to the choice of a list.
#[component]
pub fn TodaysWords() -> Html {
    use_refresh();
    let mine = use_my_words("").and_then(Result::ok).unwrap_or_default();
    let (about, href) = match (mine.due, mine.places.first()) {
        (0, None) => (t(T::PracticeBlurb), WordsRoute::Practice.as_ref().into()),
        (0, Some(place)) => (
            format!("{} · {}", ui::rows::list_name(&place.list), how_far(place)).into(),
            practice_address(&place.list),
        ),
        (due, _) => (fill(T::DueNow, &[&word_count(due)]), WordsRoute::Review.as_ref().into()),
    };
    html! {
        <a class="card todays-words" onclick={follow(&href)} href={href.clone()}>
            { group("sign", [icon("book")]) }<b>{ t(T::TodaysWords) }</b><small>{ about }</small>{ icon("onward") }
        </a>
    }
}
