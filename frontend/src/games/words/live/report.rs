//! A battle's result.

use shared::api::{BattleReport, Card, Outcome, Performance};
use yew::prelude::*;

use super::super::level;
use crate::format::tenths;
use crate::i18n::{T, fill, t};
use crate::ui::rows::{entry, lines, span};
use crate::ui::{group, icon, text};

fn opponent(report: &BattleReport) -> AttrValue {
    report
        .opponent_nickname
        .clone()
        .map_or(t(if report.bot { T::Bot } else { T::Someone }), Into::into)
}

pub fn headline(report: &BattleReport, new_level: Option<u32>) -> Html {
    let (class, verdict) = match report.outcome {
        Outcome::Win => ("outcome won", T::YouWon),
        Outcome::Lose => ("outcome", T::YouLost),
        Outcome::Draw => ("outcome", T::ADraw),
    };
    let side = |name, it: &Performance| {
        let time = fill(T::Seconds, &[&tenths(it.time_ms)]);
        lines([span("name", name), span("figure", it.correct.to_string()), span("meaning", time)])
    };
    let no_xp = (!report.for_xp)
        .then(|| text("blurb", t(if report.bot { T::NoXpForBot } else { T::NoXpToday })));
    html! {
        <div {class} role="status">
            <h2>{ t(verdict) }</h2>
            { group("prizes", level::news(report.xp, new_level)) }
            { group("sides", [side(t(T::You), &report.you), icon("versus"), side(opponent(report), &report.opponent)]) }
            { no_xp }
        </div>
    }
}

pub fn word_cell(card: &Card) -> Html {
    let meaning = card.meaning_zh.clone().or(card.meaning_en.clone());
    html! { <td>{ lines(entry(&card.word, [&None, &meaning, &None])) }</td> }
}

/// Whether an answer was right, and what it was.
pub fn answer_cell(answer: Option<(&bool, &String)>) -> Html {
    match answer {
        Some((true, _)) => {
            html! { <td class="hit">{ icon("check") }{ span("unseen", t(T::Right)) }</td> }
        }
        Some((false, typed)) => {
            html! { <td class="slip"><s>{ typed }</s>if typed.is_empty() { { "×" } }</td> }
        }
        None => html! { <td>{ "–" }</td> },
    }
}

/// Both players' answers, word by word.
pub fn words(report: &BattleReport) -> Html {
    let row = |(index, card): (usize, &Card)| {
        let cell =
            |side: &Performance| answer_cell(side.marks.get(index).zip(side.typed.get(index)));
        html! { <tr>{ word_cell(card) }{ cell(&report.you) }{ cell(&report.opponent) }</tr> }
    };
    html! {
        <table class="card word-by-word">
            <thead><tr><th>{ t(T::Words) }</th><th>{ t(T::You) }</th><th>{ opponent(report) }</th></tr></thead>
            <tbody>{ for report.words.iter().enumerate().map(row) }</tbody>
        </table>
    }
}
