//! Choosing the words: my own, a recent list, a school level, or any list.

use api::my_words::use_my_words;
use platform::i18n::{QuizStrings, T, fill, t};
use shared::api::Deck;
use ui::list_chooser::ListChooser;
use ui::rows::{item, lines, span, word_count};
use ui::{group, icon, on};
use yew::prelude::*;

use crate::address::{self, Wanted};
use crate::decks;

const RECENT_SHOWN: usize = 4;
/// The built-in list of each school level.
const LEVELS: [(T, &str); 4] = [
    (T::PrimarySchool, "小学"),
    (T::JuniorSchool, "中考"),
    (T::SeniorSchool, "高考"),
    (T::College, "CET-4"),
];

/// A school level's list, under the name that its button has too.
pub fn with_level(list: &str) -> Option<AttrValue> {
    let level = LEVELS.iter().find(|it| it.1 == list).map(|it| t(it.0))?;
    (level != list).then(|| format!("{level} · {list}").into())
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: &'static str,
}

#[component]
pub fn Chooser(&Props { game }: &Props) -> Html {
    let mine = use_my_words("").and_then(Result::ok);
    let is_too_new =
        mine.as_ref().is_some_and(|it| ((it.learning + it.known) as usize) < Deck::FEWEST_WORDS);
    let mine = mine.unwrap_or_default();
    let show = |wanted: Wanted| on(move || address::show(game, Some(&wanted)));
    let list = |name: &str| show(Wanted::List(name.into(), None));

    let about = match mine.due {
        0 => t(T::MyWordsBlurb),
        due => fill(T::DueNow, &[&word_count(due)]),
    };
    let review =
        vec![icon("star"), lines([span("name", t(T::MyReviewWords)), span("meaning", about)])];
    let mut names: Vec<String> = Vec::new();
    for name in decks::kept()
        .into_iter()
        .filter(|it| it.homework.is_none())
        .map(|it| it.list)
        .chain(mine.places.into_iter().map(|it| it.list))
    {
        names.extend((!name.is_empty() && !names.contains(&name)).then_some(name));
    }
    let recent = names.iter().take(RECENT_SHOWN).map(|name| {
        item(
            vec![
                icon("book"),
                lines([span("name", name.clone()), span("meaning", t(T::RecentList))]),
            ],
            list(name),
            None,
        )
    });
    let review = (!is_too_new).then(|| item(review, show(Wanted::Review), None));
    let own = Vec::from_iter(review.into_iter().chain(recent));
    let levels = LEVELS.map(|(label, name)| ui::Button::new("", "", label).on(list(name)));
    let choose = Callback::from(move |name| address::show(game, Some(&Wanted::List(name, None))));
    html! {
        <>
            <h2>{ t(T::WhichWords) }</h2>
            if !own.is_empty() { <ul class="card items">{ for own }</ul> }
            <h3>{ t(T::SchoolLevels) }</h3>
            { group("school-levels", levels) }
            <h3>{ t(T::AllLists) }</h3>
            <ListChooser {choose} offered={Vec::from(LEVELS.map(|it| it.1))} />
        </>
    }
}
