//! Choosing the words: my homework, my own, a recent list, a school level, or any list.

use api::my_words::use_my_words;
use api::remote::use_remote;
use platform::i18n::{QuizStrings, T, fill, t};
use platform::json;
use shared::api::Deck;
use ui::list_chooser::ListChooser;
use ui::rows::{LEVELS, item, lines, list_name, span, word_count};
use ui::{group, icon, on};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::address::{self, Wanted};
use crate::decks;
use crate::learner::is_guest;

const RECENT_SHOWN: usize = 4;

/// The id and title of each piece of homework that is left to do, and that this game counts for.
/// It reads only those fields, to keep the games' wasm small.
#[hook]
fn use_homework(game: &'static str) -> Vec<(u32, String)> {
    let classes = use_remote(if is_guest() { "" } else { "me/classes" }.into()).raw();
    let classes = json::get(&classes.and_then(Result::ok).unwrap_or_default(), "items");
    let items = |list: JsValue| list.is_object().then(|| json::values(&list)).into_iter().flatten();
    let to_do = |work: JsValue| {
        let [assignment, outcome] = ["assignment", "outcome"].map(|it| json::get(&work, it));
        let field = |name| json::get(&assignment, name);
        let is_to_do = field("kind") == "homework"
            && (field("game").is_falsy() || field("game") == game)
            && field("closed").is_falsy()
            && ["done", "only_typing_left"].iter().all(|it| json::get(&outcome, it).is_falsy());
        json::to_rust(field("id")).zip(field("title").as_string()).filter(|_| is_to_do)
    };
    items(classes).flat_map(|it| items(json::get(&it, "work"))).filter_map(to_do).collect()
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
    let homework = use_homework(game);
    let mut names: Vec<String> = Vec::new();
    for name in decks::kept()
        .into_iter()
        .filter(|it| it.homework.is_none())
        .map(|it| it.list)
        .chain(mine.places.into_iter().map(|it| it.list))
    {
        let is_shown = names.contains(&name) || homework.iter().any(|it| it.1 == name);
        names.extend((!name.is_empty() && !is_shown).then_some(name));
    }
    let recent = names.iter().take(RECENT_SHOWN).map(|name| {
        item(
            vec![
                icon("book"),
                lines([span("name", list_name(name)), span("meaning", t(T::RecentList))]),
            ],
            list(name),
            None,
        )
    });
    let review = (!is_too_new).then(|| item(review, show(Wanted::Review), None));
    let titles = homework.iter().map(|it| it.1.clone());
    let offered = Vec::from_iter(titles.chain(LEVELS.map(|it| it.1.into())));
    let homework = homework.into_iter().map(|(id, title)| {
        let about = lines([span("name", title), span("meaning", t(T::MyHomework))]);
        item(vec![icon("edit"), about], show(Wanted::Homework(id)), None)
    });
    let own = Vec::from_iter(homework.chain(review).chain(recent));
    let levels = LEVELS.map(|(label, name)| ui::Button::new("", "", label).on(list(name)));
    let choose = Callback::from(move |name| address::show(game, Some(&Wanted::List(name, None))));
    html! {
        <>
            <h2>{ t(T::WhichWords) }</h2>
            if !own.is_empty() { <ul class="card items">{ for own }</ul> }
            <h3>{ t(T::SchoolLevels) }</h3>
            { group("school-levels", levels) }
            <h3>{ t(T::AllLists) }</h3>
            <ListChooser {choose} {offered} />
        </>
    }
}
