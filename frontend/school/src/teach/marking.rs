//! Marking paper: a grid in which everything starts right, and the teacher taps the misses or types a score.

use std::rc::Rc;

use api::{Api, Failure};
use gloo::utils::body;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::refresh::use_refresh;
use platform::route::SchoolRoute;
use platform::{dom, nav, tab};
use serde::{Deserialize, Serialize};
use shared::api::{AssignmentKind, PaperMark, PaperMarks, Report, ReportRow};
use ui::form::Form;
use ui::search::on_value;
use ui::{Button, group, on, text};
use yew::prelude::*;

use super::grid::word_headings;
use crate::widgets::{numbered, page};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub report: Rc<Report>,
}

/// One pupil's row.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Line {
    mark: PaperMark,
    /// What is in the box for a score, which may be no number.
    typed: String,
    is_touched: bool,
}

impl Line {
    fn is_faulty(&self, size: u32) -> bool {
        !self.mark.absent
            && !self.typed.trim().is_empty()
            && self.mark.score.is_none_or(|it| it > size)
    }
}

/// The marks so far. The rows that have been touched are kept for this tab, so that a reload loses none.
#[derive(Clone, PartialEq)]
struct Draft {
    key: String,
    lines: UseStateHandle<Vec<Line>>,
}

impl Draft {
    fn change(&self, row: usize, change: impl FnOnce(&mut Line)) {
        let mut lines = (*self.lines).clone();
        lines[row].is_touched = true;
        change(&mut lines[row]);
        self.keep(lines);
    }

    fn keep(&self, lines: Vec<Line>) {
        tab::write(&self.key, &Vec::from_iter(lines.iter().filter(|it| it.is_touched)));
        self.lines.set(lines);
    }
}

/// A pupil's mark as the server has it.
fn saved(ReportRow { username, outcome, marks, .. }: &ReportRow) -> PaperMark {
    let is_marked = outcome.marked_by.is_some();
    let has_only_score = is_marked && marks.iter().all(|it| !it.met && it.misses == 0);
    let missed =
        (0..).zip(marks).filter(|(_, it)| is_marked && it.misses > 0).map(|it| it.0).collect();
    PaperMark {
        username: username.clone(),
        missed,
        score: outcome.right.filter(|_| has_only_score),
        absent: !is_marked,
    }
}

fn starting_lines(report: &Report, key: &str) -> Vec<Line> {
    let stored: Vec<Line> = tab::read(key).unwrap_or_default();
    // Once anyone has been marked, those who were left out stay out. Work that can be done on a device is never covered unasked.
    let is_fresh = report.items.iter().all(|it| it.outcome.marked_by.is_none());
    let line = |pupil: &ReportRow| {
        let mut mark = saved(pupil);
        mark.absent &= !(is_fresh && report.assignment.kind == AssignmentKind::Paper);
        let usual = Line {
            typed: mark.score.map(|it| it.to_string()).unwrap_or_default(),
            mark,
            is_touched: false,
        };
        stored.iter().find(|it| it.mark.username == pupil.username).cloned().unwrap_or(usual)
    };
    report.items.iter().map(line).collect()
}

#[component]
pub fn Marking(Props { report }: &Props) -> Html {
    use_refresh();
    let (id, size) = (report.assignment.id, report.assignment.size);
    let key = format!("marking.{id}");
    // The grid stays as it opened, even if the class changes meanwhile.
    let report = use_memo((), |()| report.clone());
    let draft = Draft { lines: use_state(|| starting_lines(&report, &key)), key };
    let rows =
        report.items.iter().enumerate().map(|(place, pupil)| row(&report, &draft, place, pupil));
    let grid = html! {
        <div class="card grid marking" data-scrolls="">
            <table>
                <thead><tr><td /><th scope="col">{ format!("/{size}") }</th><th scope="col">{ t(T::NoPaper) }</th>{ word_headings(&report) }</tr></thead>
                <tbody>{ for rows }</tbody>
            </table>
        </div>
    };
    let marked = draft.lines.iter().filter(|it| !it.mark.absent).count().to_string();
    let (everyone, unmarked) =
        (draft.clone(), Vec::from_iter(report.items.iter().map(|it| !it.outcome.started)));
    let has_unmarked = draft.lines.iter().zip(&unmarked).any(|(line, &it)| it && line.mark.absent);
    let include_all = Button::new("", "people", T::AllOnPaper).on(on(move || {
        let include = |(line, &is_unmarked): (&Line, &bool)| {
            let mark = PaperMark { absent: line.mark.absent && !is_unmarked, ..line.mark.clone() };
            Line {
                is_touched: line.is_touched || mark != line.mark,
                mark,
                typed: line.typed.clone(),
            }
        };
        everyone.keep(everyone.lines.iter().zip(&unmarked).map(include).collect());
    }));
    let include_all = html! { if has_unmarked && report.assignment.kind != AssignmentKind::Paper { { include_all } } };
    let before = Vec::from_iter(report.items.iter().map(saved));
    let save = async move |api: &Api, _| {
        if draft.lines.iter().any(|it| it.is_faulty(size)) {
            return Err(Failure::Local(T::ScoreTooHigh));
        }
        // Another teacher may have marked the other rows meanwhile.
        let items = draft
            .lines
            .iter()
            .zip(&before)
            .filter(|(line, saved)| line.mark != **saved)
            .map(|it| it.0.mark.clone())
            .collect();
        api.write("PUT", &format!("assignments/{id}/marks"), &PaperMarks { items }).await?;
        tab::remove(&draft.key);
        nav::replace(&SchoolRoute::Report.of(id));
        Ok(())
    };
    let button = Button {
        label: fill(T::SaveMarks, &[&marked]),
        ..Button::new("primary", "check", T::Save)
    };
    let about = text("blurb", t(T::MarkingBlurb));
    let content = vec![
        group("toolbar", [about, include_all, Form::new(button, Vec::new(), save).html()]),
        grid,
    ];
    page(T::MarkPaper, &report.assignment.title, SchoolRoute::Report.of(id), content)
}

fn row(report: &Report, draft: &Draft, place: usize, pupil: &ReportRow) -> Html {
    let (line, size) = (&draft.lines[place], report.assignment.size);
    let mark = &line.mark;
    let edit = |change: Box<dyn Fn(&mut Line)>| {
        let draft = draft.clone();
        on(move || draft.change(place, &change))
    };
    let word = |(word, card): (u32, &shared::api::Card)| {
        let is_missed = !mark.absent && mark.missed.contains(&word);
        let onclick = edit(Box::new(move |Line { mark, typed, .. }| {
            typed.clear();
            mark.missed.retain(|&it| it != word);
            mark.missed.extend((!is_missed).then_some(word));
            (mark.score, mark.absent) = (None, false);
        }));
        let sign = if is_missed {
            "✗"
        } else if mark.absent || mark.score.is_some() {
            ""
        } else {
            "✓"
        };
        html! { <td><button type="button" tabindex="-1" aria-pressed={is_missed.to_string()} aria-label={format!("{} {}", pupil.name, card.word)} {onclick}>{ sign }</button></td> }
    };
    let typed = draft.clone();
    let oninput = on_value(move |text| {
        let score = shared::text::key(&text).parse().ok();
        typed.change(place, |line| {
            (line.mark.score, line.mark.missed, line.mark.absent, line.typed) =
                (score, Vec::new(), false, text);
        });
    });
    let onkeydown = move |event: KeyboardEvent| {
        let next = dom::try_find(&body(), &format!(".marking tr:nth-child({}) input", place + 2));
        next.filter(|_| event.key() == "Enter").map(|it| it.focus());
    };
    let (value, right) = (
        if mark.absent { String::new() } else { line.typed.clone() },
        (!mark.absent).then(|| (size - mark.missed.len() as u32).to_string()),
    );
    html! {
        <tr>
            <th scope="row">{ numbered(&pupil.number, &pupil.name) }</th>
            <td><input inputmode="numeric" enterkeyhint="next" aria-label={format!("{} {}", pupil.name, t(T::Score))} aria-invalid={line.is_faulty(size).to_string()}
                {value} placeholder={right} {oninput} {onkeydown} /></td>
            <td><button type="button" class="absent" tabindex="-1" aria-pressed={mark.absent.to_string()} aria-label={format!("{} {}", pupil.name, t(T::NoPaper))}
                onclick={edit(Box::new(|line| line.mark.absent ^= true))}>{ "–" }</button></td>
            { for (0..).zip(&report.words).map(word) }
        </tr>
    }
}
