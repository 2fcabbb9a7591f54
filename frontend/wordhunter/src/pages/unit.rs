//! One unit of a list: how far the visitor has got, the ways to practise it, and its words.

use api::remote::use_remote;
use platform::format::count;
use platform::i18n::{T, WordStrings, fill, t};
use platform::route::game_address;
use shared::api::{BankWord, Card, Deck, List, MyWords, NewAttempt, Page, RoomGame, Way};
use shared::words::lesson::{unit_range, units};
use shared::words::spelling::is_sentence;
use ui::rows::{card_lines, picture, span};
use ui::search::select;
use ui::speech::{self, Speech};
use ui::{Button, facts, group, on, status};
use yew::prelude::*;

use crate::context::WordHunter;
use crate::learner::{self, open_round};
use crate::ways;
use crate::widgets::section;

/// A list with more units than this offers only those near the present one.
const UNITS_OFFERED: u32 = 600;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: &'static WordHunter,
    pub list: List,
}

#[component]
pub fn Unit(Props { game, list }: &Props) -> Html {
    let (game, chosen) = (*game, use_state(|| None));
    let progress = api::my_words::use_my_words(&list.name);
    let place = progress
        .as_ref()
        .map(|it| it.as_ref().ok().and_then(|it| it.places.first()).map_or(1, |it| it.unit));
    let unit = chosen.or(place).map(|unit: u32| unit.min(units(list.words)));
    let words =
        use_remote(unit.map(|unit| learner::unit_path(&list.name, unit)).unwrap_or_default());
    let Some(unit) = unit else { return status::waiting() };

    let goal =
        NewAttempt { list: Some(list.name.clone()), unit: Some(unit), ..NewAttempt::default() };
    let progress = progress.and_then(Result::ok).map(|it| meter(&it, list.words));
    let chooser =
        (units(list.words) > 1).then(|| unit_chooser(unit, units(list.words), chosen.setter()));
    let start = progress
        .into_iter()
        .chain(chooser)
        .chain([start_button(game, &goal, T::StartLearning), ui::work::send_result(&list.name)]);
    let rest = status::loaded(words.get(), |Page::<BankWord> { items, .. }| {
        let cards = Vec::from_iter(
            items.iter().take(unit_range(unit, list.words).len()).map(BankWord::card),
        );
        let rows = html! { <ul class="card items">{ for cards.iter().map(word_row) }</ul> };
        let ways = way_buttons(game, &goal, |way| cards.iter().any(|card| allows(card, way)));
        group("stack", [section(T::OneWay, ways), section(T::TheWords, rows)])
    });
    group(
        "stack",
        [group("card padded study", start), section(T::PlayTheseWords, games(list, unit)), rest],
    )
}

/// The way to each game with this list. A short list is played whole.
fn games(list: &List, unit: u32) -> Html {
    let unit = (list.words as usize > Deck::MOST_WORDS).then_some(unit);
    let link =
        |game: RoomGame| ui::page::game_link(game, game_address(game.name(), &list.name, unit));
    group("word-games", [RoomGame::Link, RoomGame::Garden, RoomGame::Blocks].map(link))
}

/// Starts a round in mixed ways, or goes on with the one of this goal that is under way.
pub fn start_button(game: &'static WordHunter, goal: &NewAttempt, label: T) -> Html {
    let subject = |it: &NewAttempt| (it.list.clone(), it.unit, it.review, it.mistakes, it.homework);
    let button =
        |label| Button { test_id: Some("start".into()), ..Button::new("primary", "play", label) };
    match open_round::read().filter(|open| subject(open) == subject(goal)) {
        Some(open) => button(T::Continue).on(on(move || game.hunt.resume(open.clone()))),
        None => button(label).on(start(game, goal, Way::Mixed)),
    }
}

fn start(game: &'static WordHunter, goal: &NewAttempt, way: Way) -> ui::Click {
    let goal = NewAttempt { way: Some(way), ..goal.clone() };
    on(move || game.hunt.start(goal.clone()))
}

/// A button for each single way that `is_offered`.
pub fn way_buttons(
    game: &'static WordHunter,
    goal: &NewAttempt,
    is_offered: impl Fn(Way) -> bool,
) -> Html {
    let button =
        |way| Button::new("way", ways::icon(way), ways::name(way)).on(start(game, goal, way));
    group("single-ways", ways::all().filter(|&way| is_offered(way)).map(button))
}

/// Whether a card has what a way needs.
fn allows(card: &Card, way: Way) -> bool {
    match way {
        Way::Mixed | Way::Learn | Way::Flash => true,
        Way::Ear => Speech::from(card).can_be_said(),
        Way::ChoosePicture => card.picture.is_some(),
        Way::Gap => card.example.is_some(),
        Way::Order => card.example_zh.is_some() || is_sentence(&card.word),
        _ => card.meaning_zh.is_some() || card.meaning_en.is_some(),
    }
}

/// How many of `total` words are known, being learnt and new, in figures and as a bar.
pub fn meter(&MyWords { learning, known, .. }: &MyWords, total: u32) -> Html {
    let part = |class, words: u32| html! { <i {class} style={format!("flex-grow:{words}")} hidden={words == 0} /> };
    let new = total.saturating_sub(known + learning);
    html! {
        <div class="mastery">
            { facts(&[(T::Known, count(known)), (T::Learning, count(learning)), (T::NotMet, count(new))]) }
            <div class="shares" aria-hidden="true">{ part("known", known) }{ part("learning", learning) }{ part("new", new) }</div>
        </div>
    }
}

fn unit_chooser(unit: u32, units: u32, chosen: UseStateSetter<Option<u32>>) -> Html {
    let step = |icon, label, to: u32| {
        let chosen = chosen.clone();
        Button { is_disabled: !(1..=units).contains(&to), ..Button::new("round", icon, label) }
            .on(on(move || chosen.set(Some(to))))
    };
    let (previous, next) =
        (step("back", T::PreviousUnit, unit - 1), step("onward", T::NextUnit, unit + 1));
    let offered =
        (unit.saturating_sub(UNITS_OFFERED / 2).max(1)..=units).take(UNITS_OFFERED as usize);
    let options = offered.map(|it| (it.to_string(), fill(T::UnitOf, &[&count(it), &count(units)])));
    let all = select(T::Unit, &unit.to_string(), options.collect(), move |unit| {
        chosen.set(unit.parse().ok())
    });
    group("units", [previous, all, next])
}

fn word_row(card: &Card) -> Html {
    let silent = card.audio.is_none().then(|| span("tag", t(T::NoRecording)));
    html! { <li class="item">{ picture(&card.picture) }{ card_lines(card) }{ silent }{ speech::row_button(card) }</li> }
}
