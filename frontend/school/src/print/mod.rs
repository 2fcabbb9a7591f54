//! `/print`: worksheets on A4, and a list as a picture or a recording for a parents' chat group.

mod picture;
mod sheets;

use platform::i18n::{SchoolStrings, T, fill, t};
use platform::nav;
use platform::route::{Route, SchoolRoute};
use platform::url::with_query;
use shared::api::Card;
use ui::list_chooser::ListChooser;
use ui::{Button, group, status, text};
use yew::prelude::*;

use crate::widgets::{options, page, print_bar, section};
use crate::words::{self, Words, use_words};

/// Each with its name in the address.
const KINDS: [(&str, T); 6] = [
    ("list", T::ListSheet),
    ("copying", T::CopyingSheet),
    ("dictation", T::DictationSheet),
    ("matching", T::MatchingSheet),
    ("gaps", T::GapSheet),
    ("chat", T::ForChat),
];

#[component]
pub fn Print() -> Html {
    let words = use_words();
    if !words::are_chosen() {
        let choose =
            |list: String| nav::go(&with_query(SchoolRoute::Print.as_ref(), &[("list", &list)]));
        return page(
            T::Worksheets,
            "",
            Route::Home,
            vec![section(T::ChooseWords, [html! { <ListChooser {choose} /> }])],
        );
    }
    let kind = KINDS
        .iter()
        .map(|it| it.0)
        .find(|&it| nav::query("sheet").as_deref() == Some(it))
        .unwrap_or("list");
    let tabs = options(KINDS.map(|(name, label)| (name, t(label))), kind, |name| {
        nav::set_query("sheet", name)
    });
    let content = status::loaded(words, |words| {
        let content = match kind {
            _ if words.cards.is_empty() => vec![text("notice", t(T::NoWordsHere))],
            "chat" => vec![recording(&words), html! { <picture::Picture words={words.clone()} /> }],
            kind => vec![print_bar(t(T::PrintBlurb)), sheets::sheets(kind, &words)],
        };
        group("stacked", [words.part_chooser()].into_iter().chain(content))
    });
    let back = nav::query("homework")
        .and_then(|it| it.parse().ok())
        .map_or(SchoolRoute::Print.as_ref().into(), |id| SchoolRoute::Report.of(id));
    page(T::Worksheets, "", back, vec![group("unprinted", [tabs]), content])
}

/// The names of a card's built-in recordings, as `/dictation` takes them.
fn built_in_sounds(card: &Card) -> Option<String> {
    let name = |url: &String| {
        Some(url.rsplit_once('/')?.1.strip_suffix(".mp3")?.to_owned())
            .filter(|it| !it.starts_with("own-"))
    };
    Some(card.sounds().iter().map(name).collect::<Option<Vec<_>>>()?.join("."))
        .filter(|it| !it.is_empty())
}

fn recording(words: &Words) -> Html {
    let sounds = Vec::from_iter(words.cards.iter().filter_map(built_in_sounds)).join(",");
    let left_out = Vec::from_iter(
        words.cards.iter().filter(|it| built_in_sounds(it).is_none()).map(|it| it.word.as_str()),
    )
    .join(", ");
    let left_out =
        (!left_out.is_empty()).then(|| text("notice", fill(T::NotInRecording, &[&left_out])));
    let address =
        api::url(&with_query("dictation", &[("sounds", &sounds), ("title", &words.title)]));
    let download =
        (!sounds.is_empty()).then(|| Button::new("", "download", T::SaveRecording).away(&address));
    group("stacked", download.into_iter().chain(left_out))
}
