//! The start screen of a game with words: the choice of words, and then the way to play them.

use engine::driver::DriverHandle;
use engine::request::Request;
use engine::saves;
use platform::format::count;
use platform::i18n::{QuizStrings, T, fill, t};
use platform::refresh::use_refresh;
use platform::route::RoomRoute;
use platform::url::with_query;
use platform::{json, settings, site};
use serde::Serialize;
use shared::api::{Deck, DeckWord, WORDS};
use shared::message::Code;
use shared::quiz::{Config, Tally};
use shared::words::lesson::UNIT;
use ui::rows::{lines, picture, span, word_count};
use ui::{Button, group, icon, on, speech, status, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::address::{self, Wanted};
use crate::chooser::Chooser;
use crate::decks::{is_same_list, use_deck};

/// What a game offers for a deck.
pub struct Offer {
    pub start: Request,
    pub blurb: T,
    pub best: Option<u32>,
    /// The game's own choices, such as a level.
    pub options: Html,
}

/// The request that starts a game with words.
pub fn start(game: impl Serialize, words: &Deck) -> Request {
    Request::start(WORDS, &Config { game, words: words.clone() })
}

pub fn menu(driver: &'static DriverHandle, offer: impl Fn(&Deck) -> Offer + 'static) -> Html {
    let offer = Callback::from(move |deck: Deck| offer(&deck));
    let content = match Wanted::by_address() {
        Some(wanted) => html! { <Start {driver} {wanted} {offer} /> },
        None => html! { <>{ other_save(driver, None) }<Chooser game={driver.info.name} /></> },
    };
    group("modes word-menu", [content])
}

/// Adds `words` to the `state()` of a start screen.
pub fn describe(state: &JsValue) {
    let tally = |wanted: Wanted| Tally { list: wanted.list().into(), asked: 0, right: 0 };
    json::set(state, WORDS, &json::from_rust(&Wanted::by_address().map(tally)));
}

/// A list's name, or what stands for one.
pub fn title(list: &str) -> AttrValue {
    if list.is_empty() { t(T::MyReviewWords) } else { ui::rows::list_name(list) }
}

/// The list of the game that is saved, if one is.
fn saved_list(driver: &DriverHandle) -> Option<String> {
    let config = json::get(&saves::slot(driver.info, WORDS).read()?, "config");
    json::get(&json::get(&config, WORDS), "list").as_string()
}

fn continue_button(driver: &'static DriverHandle, button: Button) -> Html {
    Button { test_id: Some("continue".into()), ..button }
        .on(with_voice(driver, Request::Continue(WORDS)))
}

/// The way to a saved game, unless it is of the list on show.
fn other_save(driver: &'static DriverHandle, shown: Option<&str>) -> Html {
    let other = saved_list(driver).filter(|saved| shown.is_none_or(|it| !is_same_list(it, saved)));
    let button = |list: String| {
        let label = fill(T::ContinueWith, &[&title(&list)]);
        continue_button(
            driver,
            Button { class: "other-save", icon: "play", label, ..Button::default() },
        )
    };
    other.map(button).unwrap_or_default()
}

/// A phone speaks later only if it has been asked to in answer to a tap.
fn with_voice(driver: &'static DriverHandle, request: Request) -> ui::Click {
    on(move || {
        speech::wake();
        driver.send(request.clone());
    })
}

#[derive(PartialEq, Properties)]
struct Props {
    driver: &'static DriverHandle,
    wanted: Wanted,
    offer: Callback<Deck, Offer>,
}

#[component]
fn Start(&Props { driver, ref wanted, ref offer }: &Props) -> Html {
    use_refresh();
    use_effect_with((), |()| speech::watch_voices());
    use_effect(ui::focus::settle);
    let (game, deck) = (driver.info.name, use_deck(wanted));
    let change =
        Button::new("", "list", T::OtherWordsInstead).on(on(move || address::show(game, None)));
    let Some(Ok(deck)) = deck else {
        let reason = match &deck {
            // Trying again cannot help, and it is nobody's mistake.
            Some(Err(failure)) if failure.code() == Code::TooFewMet.name() => {
                ui::text("notice", failure.text())
            }
            _ => status::loaded(deck, |_| Html::default()),
        };
        return html! { <>{ reason }{ change }{ other_save(driver, None) }</> };
    };
    let hosting = with_query(&RoomRoute::New.of_game(game), &[("list", &deck.list)]);
    let together = (!deck.list.is_empty() && deck.homework.is_none() && site::has_server())
        .then(|| Button::new("", "people", T::PlayWithFriends).to(hosting));
    // Twenty pictures would hold up the game, which fetches each as its word comes.
    let plain_row = |it: &DeckWord| row(&DeckWord { picture: None, ..it.clone() }, None);
    html! {
        <>
            { card(driver, &deck, offer.emit(deck.clone())) }
            { other_save(driver, Some(&deck.list)) }
            { group("actions", [change].into_iter().chain(together)) }
            <h3>{ t(T::WordsInThisGame) }</h3>
            <ul class="card items deck-words">{ for deck.words.iter().map(plain_row) }</ul>
        </>
    }
}

fn card(
    driver: &'static DriverHandle,
    deck: &Deck,
    Offer { start, blurb, best, options }: Offer,
) -> Html {
    let is_saved = saved_list(driver).is_some_and(|it| it == deck.list);
    // The answers of another list's save are handed in, so nothing needs to stand between a new list and its game.
    let start = match start {
        Request::Start(game) if !is_saved => Request::StartNow(game),
        start => start,
    };
    let start =
        |button| Button { test_id: Some("start".into()), ..button }.on(with_voice(driver, start));
    let buttons = match is_saved {
        true => vec![
            continue_button(driver, Button::new("primary", "play", T::Continue).first()),
            start(Button::new("", "", T::NewGame)),
        ],
        false => vec![start(Button::new("primary", "play", T::Play).first())],
    };
    let is_by_ear = deck.words.iter().any(|it| it.meaning.is_none());
    let notices = [
        is_by_ear.then(|| {
            t(if settings::SOUND.is_on() { T::SomeAreByEar } else { T::TurnSoundOnFirst })
        }),
        (!deck.left_out.is_empty()).then(|| fill(T::WordsLeftOut, &[&deck.left_out.join(", ")])),
    ];
    html! {
        <section class="card mode with-words">
            { group("badge", [icon("book")]) }
            <h2>{ title(&deck.list) }</h2>
            { best.map(|it| text("best", fill(T::BestIs, &[&count(it)]))) }
            { text("blurb", t(blurb)) }
            { for notices.into_iter().flatten().map(|it| text("notice", it)) }
            { group("actions", buttons) }
            { group("word-options", [parts(driver.info.name, deck), options]) }
        </section>
    }
}

/// Which of a long list's words these are, between the ways to the parts before and after.
fn parts(game: &'static str, deck: &Deck) -> Html {
    let Some(part) = deck.part else { return text("blurb", word_count(deck.words.len() as u32)) };
    let step = |icon, label, unit: Option<u32>| {
        let wanted = Wanted::List(deck.list.clone(), unit);
        Button { is_disabled: unit.is_none(), ..Button::new("round", icon, label) }
            .on(on(move || address::show(game, Some(&wanted))))
    };
    let before = (part.unit > 1).then(|| part.unit.saturating_sub(Deck::USUAL_WORDS / UNIT).max(1));
    let first = (part.unit - 1) * UNIT;
    let [from, to, all] =
        [first + 1, first + (deck.words.len() + deck.left_out.len()) as u32, part.list_words]
            .map(count);
    let after = Some(part.next_unit).filter(|&it| it > 1);
    group(
        "pager",
        [
            step("back", T::EarlierWords, before),
            text("blurb", fill(T::Showing, &[&from, &to, &all])),
            step("onward", T::NextWords, after),
        ],
    )
}

/// A word with its meaning, and the button that says it.
pub(crate) fn row(word: &DeckWord, tag: Option<T>) -> Html {
    let meaning = word.meaning.clone().map(|it| span("meaning", it));
    let spelling = html! { <b lang="en">{ &word.word }</b> };
    html! { <li class="item">{ picture(&word.picture) }{ lines([spelling].into_iter().chain(meaning)) }{ tag.map(|it| span("tag good", t(it))) }{ speech::row_button(&word.card()) }</li> }
}
