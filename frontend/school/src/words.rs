//! The words that the projector and the worksheets use: a list's, from `?list=`, or an assignment's, from `?homework=`.

use api::ApiResult;
use api::remote::use_remote;
use platform::i18n::{SchoolStrings, T, fill};
use platform::nav;
use platform::route::{Route, SchoolRoute};
use platform::url::{encode, with_query};
use shared::api::{BankWord, Card, List, NewDeck, Page, WorkDetail};
use shared::words::lesson::{part_title, unit_range, units};
use ui::group;
use ui::list_chooser::ListChooser;
use ui::search::select;
use yew::prelude::*;

use crate::widgets::{page, section};

/// A list with more words than this is taken in units.
const MOST_AT_ONCE: u32 = 60;
const MOST_UNITS: u32 = 6;
const UNITS_OFFERED: u32 = 600;

#[derive(Clone, PartialEq)]
pub struct Words {
    pub title: String,
    pub cards: Vec<Card>,
    /// Whether they are those of a test that is still open.
    pub are_secret: bool,
    /// The last day of their assignment.
    pub due: Option<String>,
    /// For a list: its size, and the first and the last unit that are taken.
    part: Option<[u32; 3]>,
}

fn number(name: &str) -> Option<u32> {
    nav::query(name)?.parse().ok()
}

fn list() -> Option<String> {
    nav::query("list").filter(|it| !it.trim().is_empty())
}

pub fn are_chosen() -> bool {
    list().is_some() || number("homework").is_some()
}

/// The address of `page`, with the same words.
pub fn address(page: impl AsRef<str>) -> String {
    let names = ["list", "homework", "unit", "units"];
    let values = names.map(|it| nav::query(it).unwrap_or_default());
    with_query(
        page.as_ref(),
        &Vec::from_iter(names.into_iter().zip(values.iter().map(String::as_str))),
    )
}

/// How to ask for the same words as a deck.
pub fn as_deck(words: &Words) -> NewDeck {
    NewDeck {
        list: list(),
        homework: number("homework"),
        unit: words.part.map(|it| it[1]),
        ..NewDeck::default()
    }
}

/// The choices of a unit, each with the places of its words.
pub fn unit_options(size: u32) -> Vec<(String, AttrValue)> {
    let option = |unit: u32| {
        let range = unit_range(unit, size);
        let figures = [unit, range.start + 1, range.end].map(|it| it.to_string());
        (unit.to_string(), fill(T::UnitWithWords, &figures.each_ref().map(String::as_str)))
    };
    (1..=units(size).min(UNITS_OFFERED)).map(option).collect()
}

pub fn counts(range: std::ops::RangeInclusive<u32>) -> Vec<(String, AttrValue)> {
    range.map(|it| (it.to_string(), it.to_string().into())).collect()
}

/// `None` until they have come.
#[hook]
pub fn use_words() -> Option<ApiResult<Words>> {
    let homework = number("homework");
    let work = use_remote(homework.map(|id| format!("assignments/{id}")).unwrap_or_default());
    let list = use_remote(list().map(|it| format!("lists/{}", encode(&it))).unwrap_or_default())
        .get::<List>();
    let part = list.iter().flatten().next().map(|List { name, words: size, .. }| {
        let usual = if *size > MOST_AT_ONCE { 2 } else { MOST_UNITS };
        let first = number("unit").unwrap_or(1).clamp(1, units(*size));
        let last =
            (first + number("units").unwrap_or(usual).clamp(1, MOST_UNITS) - 1).min(units(*size));
        (name, [*size, first, last], unit_range(first, *size).start..unit_range(last, *size).end)
    });
    let path = part.as_ref().map(|(name, _, range)| {
        with_query(
            "words",
            &[
                ("list", name),
                ("offset", &range.start.to_string()),
                ("limit", &range.len().to_string()),
            ],
        )
    });
    let cards = use_remote(path.unwrap_or_default());
    if homework.is_some() {
        return Some(work.get()?.map(|WorkDetail { work, words, .. }| Words {
            are_secret: work.assignment.is_secret(),
            due: Some(work.assignment.due),
            title: work.assignment.title,
            cards: words,
            part: None,
        }));
    }
    if let Err(failure) = list.as_ref()? {
        return Some(Err(failure.clone()));
    }
    let (name, part, range) = part?;
    let title = part_title(name, range, part[0]);
    Some(cards.get()?.map(|Page::<BankWord> { items, .. }| Words {
        title,
        are_secret: false,
        due: None,
        cards: items.iter().map(BankWord::card).collect(),
        part: Some(part),
    }))
}

impl Words {
    /// The choice of units, for a list that has several.
    pub fn part_chooser(&self) -> Html {
        let Some([size, first, last]) = self.part.filter(|it| units(it[0]) > 1) else {
            return Html::default();
        };
        let most = MOST_UNITS.min(units(size) - first + 1);
        group(
            "filters unprinted",
            [
                select(T::FromUnit, &first.to_string(), unit_options(size), |it| {
                    nav::set_query("unit", &it)
                }),
                select(T::HowManyUnits, &(last - first + 1).to_string(), counts(1..=most), |it| {
                    nav::set_query("units", &it)
                }),
            ],
        )
    }
}

/// Where Back leads from a page of these words: to their assignment, or else to `otherwise`.
pub fn way_back(otherwise: impl AsRef<str>) -> String {
    number("homework").map_or(otherwise.as_ref().into(), |id| SchoolRoute::Report.of(id))
}

/// The page of `route` while no words have been chosen for it.
pub fn chooser(heading: T, route: SchoolRoute) -> Html {
    let choose = move |list: String| nav::go(&with_query(route.as_ref(), &[("list", &list)]));
    page(
        heading,
        "",
        Route::Home,
        vec![section(T::ChooseWords, [html! { <ListChooser {choose} /> }])],
    )
}
