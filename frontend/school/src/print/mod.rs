//! `/print`: worksheets on A4, and a list as a picture or a recording for a parents' chat group.

mod recording;
mod sheets;

use platform::i18n::{SchoolStrings, T, t};
use platform::nav;
use platform::route::SchoolRoute;
use ui::{group, status, text};
use yew::prelude::*;

use crate::home_link::{self, use_home_link};
use crate::list_picture::ListPicture;
use crate::widgets::{options, page, print_bar};
use crate::words::{self, use_words};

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
    let link = use_home_link(words.iter().flatten().next()).and_then(Result::ok);
    if !words::are_chosen() {
        return words::chooser(T::Worksheets, SchoolRoute::Print);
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
            "chat" => vec![
                recording::download(&words),
                html! { <ListPicture words={words.clone()} {link} /> },
            ],
            kind => vec![
                print_bar(t(T::PrintBlurb)),
                sheets::sheets(kind, &words, link.as_ref().and_then(home_link::code)),
            ],
        };
        group("stacked", [words.part_chooser()].into_iter().chain(content))
    });
    page(
        T::Worksheets,
        "",
        words::way_back(SchoolRoute::Print),
        vec![group("unprinted", [tabs]), content],
    )
}
