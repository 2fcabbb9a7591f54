//! How a class has done with one assignment, and all that a teacher does with it.

use std::rc::Rc;

use api::Api;
use platform::format::{count, tenths};
use platform::i18n::{self, SchoolStrings, T, fill, t};
use platform::route::{SchoolRoute, homework_address, practice_address};
use platform::{json, nav};
use shared::api::{
    Assignment, AssignmentChange, AssignmentKind, Attainment, NewAssignment, Report,
};
use ui::form::{Fields, Form};
use ui::rows::{lines, span, word_count};
use ui::{Button, facts, group, text, work};
use yew::prelude::*;

use super::frame::class_path;
use super::overview::hand_over;
use super::{grid, words_to_set};
use crate::widgets::{self, Change, card, input, meaning, rows, section};

pub fn page(api: &'static Api, report: Rc<Report>) -> Html {
    let assignment = &report.assignment;
    let pupils = |test: fn(&Attainment) -> bool| {
        count(report.items.iter().filter(|it| test(&it.outcome)).count() as u32)
    };
    let counts = facts(&[
        (T::WorkDone, pupils(|it| it.done)),
        (T::WorkStarted, pupils(|it| it.started && !it.done)),
        (T::WorkNotBegun, pupils(|it| !it.started)),
        average(&report),
    ]);
    let about = format!(
        "{} · {} · {}",
        t(work::kind_name(assignment.kind)),
        work::when(assignment),
        word_count(assignment.size)
    );
    let content = vec![
        card([text("blurb", about.into()), counts, lesson_tools(api, assignment)]),
        section(
            T::EachWord,
            [
                grid::of(&report, api.is_family()),
                text("blurb", t(T::GridLegend)),
                files(api, &report),
            ],
        ),
        most_missed(&report),
        section(T::Settings, [card(changes(assignment))]),
    ];
    widgets::page(
        T::Homework,
        &assignment.title,
        SchoolRoute::Overview.of(assignment.class),
        content,
    )
}

/// How much of homework the whole class has done, or else how many words were right among those who have started.
fn average(report: &Report) -> (T, String) {
    let is_homework = report.assignment.kind == AssignmentKind::Homework;
    let figure = |it: &Attainment| match it.right {
        _ if !is_homework => it.right,
        Some(right) if it.marked_by.is_some() => Some(right * 100 / report.assignment.size),
        _ => Some(it.percent),
    };
    let outcomes = report.items.iter().map(|it| &it.outcome);
    let figures =
        Vec::from_iter(outcomes.filter(|it| is_homework || it.started).filter_map(figure));
    let thousandths = (figures.iter().sum::<u32>() * 1000).checked_div(figures.len() as u32);
    match is_homework {
        true => (T::AverageDone, thousandths.map_or("–".into(), |it| format!("{}%", it / 1000))),
        false => (T::AverageRight, thousandths.map_or("–".into(), tenths)),
    }
}

fn lesson_tools(api: &'static Api, assignment @ &Assignment { id, kind, .. }: &Assignment) -> Html {
    let class = if kind == AssignmentKind::Paper { "primary" } else { "" };
    let send =
        Button::new("", "qr", T::SendHome).to(homework_address(SchoolRoute::Send.as_ref(), id));
    let first = match api.is_family() {
        true => hand_over(assignment.class),
        false if assignment.is_secret() => Html::default(),
        false => send,
    };
    group(
        "actions",
        [
            first,
            Button::new("", "expand", T::OnTheBigScreen)
                .to(homework_address(SchoolRoute::Present.as_ref(), id)),
            Button::new("", "print", T::Worksheets)
                .to(homework_address(SchoolRoute::Print.as_ref(), id)),
            Button::new(class, "edit", T::MarkPaper).to(SchoolRoute::Mark.of(id)),
        ],
    )
}

fn most_missed(report: &Report) -> Html {
    let (missed, assignment) = (report.most_missed(), &report.assignment);
    if missed.is_empty() {
        return Html::default();
    }
    let row = |&(place, pupils): &(usize, u32)| {
        let (card, typed) = (&report.words[place], report.wrong_answers(place).join(" · "));
        let word = html! { <span><b lang="en">{ &card.word }</b>{ " " }{ span("meaning", meaning(card)) }</span> };
        html! { <li class="item">{ lines([word, span("reason", typed)]) }{ span("tag warm", fill(T::MissedBy, &[&count(pupils)])) }</li> }
    };
    let title = String::from_iter(fill(T::MissedIn, &[&assignment.title]).chars().take(60));
    let again = NewAssignment {
        missed_in: Some(assignment.id),
        title: Some(title.clone()),
        ..NewAssignment::default()
    };
    let again = Change::new("POST", class_path(assignment.class, "/assignments"), &again);
    let again = again.by_then(Button::new("primary", "plus", T::SetThese), |reply| {
        json::to_rust(json::get(&reply, "id")).inspect(|&id| nav::go(&SchoolRoute::Report.of(id)));
    });
    let words = words_to_set::as_text(missed.iter().map(|it| &report.words[it.0]));
    let make_list = async move |api: &Api, _| {
        nav::go(&practice_address(&words_to_set::import(api, &title, &words).await?));
        Ok(())
    };
    let list = Form::new(Button::new("", "list", T::ListThese), Vec::new(), make_list);
    section(
        T::MissedMost,
        [rows(missed.iter().map(row)), group("actions", [again.html(), list.html()])],
    )
}

/// What there is to print or download, once someone has answered.
fn files(api: &'static Api, report: &Report) -> Html {
    if report.items.iter().all(|it| !it.outcome.started) {
        return Html::default();
    }
    let id = report.assignment.id;
    let download = |format: &str, label: &'static str| {
        let path = format!("assignments/{id}/report?format={format}&lang={}", i18n::language());
        Button { icon: "download", label: label.into(), ..Button::default() }.away(&api::url(&path))
    };
    let slips = Button::new("", "print", T::ParentSlips).to(SchoolRoute::Slips.of(id));
    group(
        "actions",
        [
            html! { if !api.is_family() { { slips } } },
            Button::new("", "print", T::CorrectionSheets).to(SchoolRoute::Corrections.of(id)),
            download("xlsx", "Excel"),
            download("csv", "CSV"),
        ],
    )
}

fn changes(assignment: &Assignment) -> Vec<Html> {
    let (path, class, is_test) = (
        format!("assignments/{}", assignment.id),
        assignment.class,
        assignment.kind == AssignmentKind::Test,
    );
    let patched = path.clone();
    let save = async move |api: &Api, fields: Fields| {
        api.write(
            "PATCH",
            &patched,
            &AssignmentChange { due: Some(fields.get("due")), closed: false },
        )
        .await
        .map(drop)
    };
    let due = Form::new(
        Button::new("", "", T::Save),
        vec![input("due", "date", T::DueDay, &assignment.due)],
        save,
    )
    .saying(T::Saved);
    let close = Change::new("PATCH", path.clone(), &AssignmentChange { due: None, closed: true })
        .by(Button::new("", "lock", T::CloseNow));
    let warning = if is_test { T::CloseTestWarning } else { T::CloseWorkWarning };
    let delete = Change::delete(path)
        .by_then(Button::new("danger", "trash", T::DeleteWork), move |_| {
            nav::replace(&SchoolRoute::Overview.of(class))
        });
    let can_close = !assignment.closed && assignment.kind != AssignmentKind::Paper;
    let forms = [
        (!(is_test && assignment.closed)).then_some(due),
        can_close.then(|| close.asking(t(warning))),
        Some(delete.asking(t(T::DeleteWorkWarning))),
    ];
    forms.into_iter().map(|it| group("", it.map(Form::html))).collect()
}
