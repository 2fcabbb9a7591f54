//! Marking paper: a grid in which everything starts right, and the teacher taps the misses or types a score.

use std::rc::Rc;

use api::{Api, Failure};
use gloo::utils::{body, window};
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::refresh::use_refresh;
use platform::route::SchoolRoute;
use platform::{dom, json, nav};
use shared::api::{AssignmentKind, PaperMark, PaperMarks, Report, ReportRow};
use ui::form::Form;
use ui::search::on_value;
use ui::{Button, group, on, text};
use yew::prelude::*;

use super::report::word_headings;
use crate::widgets::{numbered, page};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub report: Rc<Report>,
}

/// The marks so far. They are kept for this tab, so that a reload loses none.
#[derive(Clone, PartialEq)]
struct Draft {
    key: String,
    marks: UseStateHandle<Vec<PaperMark>>,
}

impl Draft {
    fn change(&self, row: usize, change: impl FnOnce(&mut PaperMark)) {
        let mut marks = (*self.marks).clone();
        change(&mut marks[row]);
        let text = api::to_text(&json::from_rust(&marks)).as_string().unwrap_or_default();
        window().session_storage().ok().flatten().map(|it| it.set_item(&self.key, &text));
        self.marks.set(marks);
    }
}

fn starting_marks(report: &Report, key: &str) -> Vec<PaperMark> {
    let stored = window()
        .session_storage()
        .ok()
        .flatten()
        .and_then(|it| js_sys::JSON::parse(&it.get_item(key).ok()??).ok());
    let stored: Vec<PaperMark> = stored.and_then(json::to_rust).unwrap_or_default();
    // Once anyone has been marked, those who were left out stay out. Work that was done on a device is never covered unasked.
    let is_fresh = report.items.iter().all(|it| it.outcome.marked_by.is_none());
    let mark = |ReportRow { username, outcome, marks, .. }: &ReportRow| {
        let is_marked = outcome.marked_by.is_some();
        let has_only_score = is_marked && marks.iter().all(|it| !it.met && it.misses == 0);
        let missed =
            (0..).zip(marks).filter(|(_, it)| is_marked && it.misses > 0).map(|it| it.0).collect();
        let is_expected =
            is_fresh && (report.assignment.kind == AssignmentKind::Paper || !outcome.started);
        let saved = PaperMark {
            username: username.clone(),
            missed,
            score: outcome.right.filter(|_| has_only_score),
            absent: !is_marked && !is_expected,
        };
        stored.iter().find(|it| it.username == *username).cloned().unwrap_or(saved)
    };
    report.items.iter().map(mark).collect()
}

#[component]
pub fn Marking(Props { report }: &Props) -> Html {
    use_refresh();
    let (id, size) = (report.assignment.id, report.assignment.size);
    let key = format!("recess.marking.{id}");
    // The grid stays as it opened, even if the class changes meanwhile.
    let report = use_memo((), |()| report.clone());
    let draft = Draft { marks: use_state(|| starting_marks(&report, &key)), key };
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
    let marked = draft.marks.iter().filter(|it| !it.absent).count().to_string();
    let save = async move |api: &Api, _| {
        if draft.marks.iter().any(|it| it.score > Some(size)) {
            return Err(Failure::Local(T::ScoreTooHigh));
        }
        api.write(
            "PUT",
            &format!("assignments/{id}/marks"),
            &PaperMarks { items: (*draft.marks).clone() },
        )
        .await?;
        window().session_storage().ok().flatten().map(|it| it.remove_item(&draft.key));
        nav::replace(&SchoolRoute::Report.of(id));
        Ok(())
    };
    let button = Button {
        label: fill(T::SaveMarks, &[&marked]),
        ..Button::new("primary", "check", T::Save)
    };
    let about = text("blurb", t(T::MarkingBlurb));
    let content = vec![group("toolbar", [about, Form::new(button, Vec::new(), save).html()]), grid];
    page(T::MarkPaper, &report.assignment.title, SchoolRoute::Report.of(id), content)
}

fn row(report: &Report, draft: &Draft, place: usize, pupil: &ReportRow) -> Html {
    let (mark, size) = (&draft.marks[place], report.assignment.size);
    let edit = |change: Box<dyn Fn(&mut PaperMark)>| {
        let draft = draft.clone();
        on(move || draft.change(place, &change))
    };
    let word = |(word, card): (u32, &shared::api::Card)| {
        let is_missed = !mark.absent && mark.missed.contains(&word);
        let onclick = edit(Box::new(move |mark| {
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
        typed.change(place, |mark| {
            (mark.score, mark.missed, mark.absent) = (score, Vec::new(), false)
        });
    });
    let onkeydown = move |event: KeyboardEvent| {
        let next = dom::try_find(&body(), &format!(".marking tr:nth-child({}) input", place + 2));
        next.filter(|_| event.key() == "Enter").map(|it| it.focus());
    };
    let (value, right) = (
        mark.score.filter(|_| !mark.absent).map(|it| it.to_string()),
        (!mark.absent).then(|| (size - mark.missed.len() as u32).to_string()),
    );
    html! {
        <tr>
            <th scope="row">{ numbered(&pupil.number, &pupil.name) }</th>
            <td><input inputmode="numeric" enterkeyhint="next" aria-label={format!("{} {}", pupil.name, t(T::Score))} aria-invalid={(mark.score > Some(size)).to_string()}
                value={value.unwrap_or_default()} placeholder={right} {oninput} {onkeydown} /></td>
            <td><button type="button" class="absent" tabindex="-1" aria-pressed={mark.absent.to_string()} aria-label={format!("{} {}", pupil.name, t(T::NoPaper))}
                onclick={edit(Box::new(|mark| mark.absent ^= true))}>{ "–" }</button></td>
            { for (0..).zip(&report.words).map(word) }
        </tr>
    }
}
