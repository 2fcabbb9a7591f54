//! A finished round, word by word.

use std::cmp::Reverse;
use std::ops::Range;

use shared::live::protocol::Recap;
use yew::prelude::*;

use super::super::live::report::{answer_cell, word_cell};
use super::super::section;
use super::Visit;
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::ui::rows::span;

/// What this player typed.
pub fn own(visit: &Visit) -> Html {
    let marks = visit.round.as_ref().map(|it| it.marks.as_slice()).unwrap_or_default();
    let row = |(index, it): (usize, &Recap)| {
        html! { <tr>{ word_cell(&it.card) }{ answer_cell(marks.get(index).zip(it.typed.as_ref())) }</tr> }
    };
    let has_played = visit.own().is_some_and(|it| it.rank.is_some());
    table(T::YourAnswers, visit.recap.iter().filter(|_| has_played).enumerate().map(row).collect())
}

/// How everyone did on some of the words, counted from the hardest.
pub fn hardest(visit: &Visit, heading: T, places: Range<usize>) -> Html {
    let mut words: Vec<_> = visit.recap.iter().collect();
    words.sort_by_key(|it| Reverse(it.misses));
    let row = |it: &Recap| {
        let share = format!("width:{}%", it.misses * 100 / it.answers.max(1));
        let figures = match it.answers {
            0 => t(T::NotReached),
            _ => fill(T::MissedOf, &[&count(it.misses), &count(it.answers)]),
        };
        html! { <tr>{ word_cell(&it.card) }<td><span class="meter warm"><i style={share} /></span>{ span("meaning", figures) }</td></tr> }
    };
    // A word that nobody missed is never among the hardest.
    let missed = words.iter().filter(|it| it.misses > 0).count();
    let end = if places.start == 0 { places.end.min(missed) } else { places.end };
    table(heading, words.into_iter().take(end).skip(places.start.min(missed)).map(row).collect())
}

fn table(heading: T, rows: Vec<Html>) -> Html {
    match rows.is_empty() {
        true => Html::default(),
        false => section(
            heading,
            html! { <table class="card word-by-word recap"><tbody>{ rows }</tbody></table> },
        ),
    }
}
