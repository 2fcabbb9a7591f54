//! A report's table of pupils and words.

use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use shared::api::{Attainment, Card, Mark, Report, ReportRow};
use ui::follow;
use ui::rows::span;
use yew::prelude::*;

use super::frame::pupil_address;
use crate::widgets::numbered;

/// The names of more children than this stand upright, so that their columns fit a phone.
const MOST_LEVEL_NAMES: usize = 2;

/// A family has a column for each child, and a class a row for each pupil.
pub fn of(report: &Report, is_family: bool) -> Html {
    let (class, states, table) = match is_family {
        true => ("card grid few", each_child(&report.items), row_for_each_word(report)),
        false => ("card grid", Html::default(), row_for_each_pupil(report)),
    };
    html! { <>{ states }<div {class} tabindex="0" data-scrolls="" role="group" aria-label={t(T::EachWord)}>{ table }</div></> }
}

/// How far each of a family's children is.
pub fn each_child(children: &[ReportRow]) -> Html {
    let child = |ReportRow { name, outcome, .. }: &ReportRow| {
        span(if outcome.done { "tag good" } else { "tag" }, format!("{name} · {}", state(outcome)))
    };
    html! { <span class="tags each-child">{ for children.iter().map(child) }</span> }
}

fn row_for_each_pupil(report: &Report) -> Html {
    let row = |pupil: &ReportRow| {
        html! {
            <tr>
                <th scope="row">{ name(report, pupil) }</th>{ state_cell(pupil) }{ right_cell(pupil) }
                { for pupil.marks.iter().map(mark_cell) }
            </tr>
        }
    };
    html! {
        <table>
            <thead><tr><td /><td /><th scope="col">{ out_of(report) }</th>{ word_headings(report) }</tr></thead>
            <tbody>{ for report.items.iter().map(row) }</tbody>
        </table>
    }
}

fn row_for_each_word(report: &Report) -> Html {
    let pupils = || report.items.iter();
    let class = (report.items.len() > MOST_LEVEL_NAMES).then_some("upright");
    let heading =
        |pupil| html! { <th scope="col" {class}><span>{ name(report, pupil) }</span></th> };
    let row = |(place, card): (usize, &Card)| {
        html! {
            <tr><th scope="row" lang="en">{ numbered_word(place, card) }</th>{ for pupils().map(|it| mark_cell(&it.marks[place])) }</tr>
        }
    };
    html! {
        <table>
            <thead><tr><td />{ for pupils().map(heading) }</tr></thead>
            <tbody>
                <tr><th scope="row">{ out_of(report) }</th>{ for pupils().map(right_cell) }</tr>
                { for report.words.iter().enumerate().map(row) }
            </tbody>
        </table>
    }
}

/// The headings of a table that has a column for each word.
pub fn word_headings(report: &Report) -> Html {
    let heading = |(place, card)| html! { <th scope="col" class="upright"><span lang="en">{ numbered_word(place, card) }</span></th> };
    report.words.iter().enumerate().map(heading).collect()
}

fn numbered_word(place: usize, card: &Card) -> String {
    format!("{} {}", place + 1, card.word)
}

fn out_of(report: &Report) -> String {
    format!("✓/{}", report.assignment.size)
}

fn name(report: &Report, ReportRow { username, name, number, .. }: &ReportRow) -> Html {
    let href = pupil_address(report.assignment.class, username);
    html! { <a onclick={follow(&href)} href={href.clone()}>{ numbered(number, name) }</a> }
}

fn state_cell(ReportRow { outcome, .. }: &ReportRow) -> Html {
    html! { <td class={classes!("state", outcome.late.then_some("late"))}>{ state(outcome) }</td> }
}

fn right_cell(ReportRow { outcome, .. }: &ReportRow) -> Html {
    html! { <td class="name">{ outcome.right.filter(|_| outcome.started).map(count) }</td> }
}

fn mark_cell(Mark { met, rounds, misses, typed }: &Mark) -> Html {
    let sign = match (met, rounds, misses) {
        (true, ..) => "✓",
        (_, 1.., _) => "○",
        (.., 1..) => "✗",
        _ => "",
    };
    let class = if *misses > 0 { Some("missed") } else { met.then_some("met") };
    html! { <td {class} title={(!typed.is_empty()).then(|| typed.join(", "))}>{ sign }</td> }
}

pub fn state(outcome: &Attainment) -> String {
    let state = t(if outcome.done {
        T::WorkDone
    } else if outcome.only_typing_left {
        T::StillToType
    } else if outcome.started {
        T::WorkStarted
    } else {
        T::WorkNotBegun
    });
    let marker = outcome.marked_by.as_ref().map(|it| fill(T::MarkedBy, &[it]));
    let late = if outcome.late { format!(" · {}", t(T::WorkIsLate)) } else { String::new() };
    let is_under_way = !outcome.done && outcome.percent > 0;
    let percent = if is_under_way { format!(" · {}%", outcome.percent) } else { String::new() };
    format!("{}{percent}{late}", marker.unwrap_or(state))
}
