//! What is printed for each child after an assignment. None shows anyone else's marks.

use std::rc::Rc;

use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::route::SchoolRoute;
use shared::api::{AssignmentKind, Card, Mark, Report, ReportRow};
use shared::words::meaning::gist;
use ui::{group, text, work};
use yew::prelude::*;

use super::grid::state;
use crate::widgets::{meaning, numbered, page, print_bar};

/// The words of a pupil's that pass a test.
fn words<'a>(report: &'a Report, pupil: &'a ReportRow, test: fn(&Mark) -> bool) -> Vec<&'a Card> {
    report.words.iter().zip(&pupil.marks).filter(|it| test(it.1)).map(|it| it.0).collect()
}

fn heading(report: &Report, pupil: &ReportRow) -> Html {
    let (assignment, outcome) = (&report.assignment, &pupil.outcome);
    let score = outcome
        .right
        .filter(|_| outcome.started)
        .map(|it| fill(T::RoundOver, &[&count(it), &count(assignment.size)]));
    html! {
        <>
            <h2>{ numbered(&pupil.number, &pupil.name) }</h2>
            <p>{ format!("{} · {} · {}", assignment.title, t(work::kind_name(assignment.kind)), work::short_date(&assignment.due)) }</p>
            <p>{ score.map(|it| html! { <><b>{ it }</b>{ " · " }</> }) }{ if outcome.started || assignment.kind == AssignmentKind::Homework || !assignment.closed { state(outcome) } else { t(T::DidNotTakePart).to_string() } }</p>
        </>
    }
}

fn handout(heading: T, about: T, report: &Report, sheets: Html) -> Html {
    page(
        heading,
        "",
        SchoolRoute::Report.of(report.assignment.id),
        vec![print_bar(t(about)), sheets],
    )
}

pub fn slips(report: Rc<Report>) -> Html {
    let entry = |card: &Card| html! { <span><b lang="en">{ &card.word }</b>{ format!(" {}", gist(&meaning(card))) }</span> };
    let slip = |pupil: &ReportRow| {
        let to_learn = words(&report, pupil, |it| it.misses > 0);
        let to_learn = (!to_learn.is_empty()).then(|| {
            html! { <p class="to-practise">{ t(T::PleasePractise) }{ for to_learn.into_iter().map(entry) }</p> }
        });
        group(
            "cut-out",
            [
                heading(&report, pupil),
                to_learn.unwrap_or_default(),
                text("signature", t(T::ParentSignature)),
            ],
        )
    };
    let about = T::SlipsBlurb;
    handout(T::ParentSlips, about, &report, group("cut-outs", report.items.iter().map(slip)))
}

pub fn corrections(report: Rc<Report>) -> Html {
    let line = |card: &Card| html! { <tr><th scope="row"><b lang="en">{ &card.word }</b><small>{ gist(&meaning(card)).to_owned() }</small></th><td><i class="rule" /></td></tr> };
    let sheet = |pupil: &ReportRow| {
        let missed = words(&report, pupil, |it| it.misses > 0);
        let lines =
            html! { <table class="copying">{ for missed.iter().copied().map(line) }</table> };
        (!missed.is_empty()).then(|| {
            group(
                "cut-out full-width",
                [heading(&report, pupil), text("", t(T::WriteEachAgain)), lines],
            )
        })
    };
    let sheets = Vec::from_iter(report.items.iter().filter_map(sheet));
    let about = if sheets.is_empty() { T::NoCorrections } else { T::CorrectionsBlurb };
    handout(T::CorrectionSheets, about, &report, group("cut-outs", sheets))
}
