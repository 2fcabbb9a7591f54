//! A battle's result.

use platform::format::tenths;
use platform::i18n::{T, WordStrings, fill, t};
use shared::api::{BattleReport, Card, Outcome, Performance};
use ui::rows::{lines, span};
use ui::{group, icon, text};
use yew::prelude::*;

use crate::level;
use crate::widgets::{answer_cell, word_cell};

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
            { group("prizes", level::xp_change(report.xp, new_level)) }
            { group("sides", [side(t(T::You), &report.you), icon("versus"), side(opponent(report), &report.opponent)]) }
            { no_xp }
        </div>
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
