//! A finished round, word by word.

use std::cmp::Reverse;
use std::ops::Range;

use live::RoomState;
use platform::format::count;
use platform::i18n::{RoomStrings, T, WordStrings, fill, t};
use shared::api::{Card, GivenAnswer};
use shared::live::protocol::Recap;
use ui::rows::span;
use yew::prelude::*;

use crate::widgets::{answer_cell, section, word_cell};

/// What this player typed.
pub fn own_answers(state: &RoomState) -> Html {
    let marks = state.round.as_ref().map(|it| it.marks.as_slice()).unwrap_or_default();
    let row = |(index, it): (usize, &Recap)| {
        html! { <tr>{ word_cell(&it.card) }{ answer_cell(marks.get(index).zip(it.typed.as_ref())) }</tr> }
    };
    let has_played = state.own().is_some_and(|it| it.rank.is_some());
    table(T::YourAnswers, state.recap.iter().filter(|_| has_played).enumerate().map(row).collect())
}

/// What one player of a stored match typed. Of a word that was asked several times, it is their first miss.
pub fn answers(words: &[Card], given: &[GivenAnswer]) -> Html {
    let row = |(index, card): (u32, &Card)| {
        let answer = given
            .iter()
            .filter(|it| it.word == index)
            .min_by_key(|it| it.correct)
            .map(|it| (&it.correct, &it.typed));
        html! { <tr>{ word_cell(card) }{ answer_cell(answer) }</tr> }
    };
    html! { <table class="word-by-word recap"><tbody>{ for (0..).zip(words).map(row) }</tbody></table> }
}

/// How everyone did on some of the words, counted from the hardest.
pub fn hardest(recap: &[Recap], heading: T, places: Range<usize>) -> Html {
    let mut words = Vec::from_iter(recap);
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
    let heading = if missed == 0 { T::Words } else { heading };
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
