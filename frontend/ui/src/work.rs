//! An assignment, as its pupil sees it.

use platform::format::count;
use platform::i18n::{T, fill, t};
use platform::route::SchoolRoute;
use platform::route::result_address;
use platform::site;
use shared::api::{Assignment, AssignmentKind, Work};
use yew::prelude::*;

use crate::{follow, group, icon};

/// `31 Jan` for `2027-01-31`.
pub fn short_date(date: &str) -> String {
    let mut parts = date.split('-').skip(1).map(|it| it.trim_start_matches('0'));
    let (month, names) =
        (parts.next().and_then(|it| it.parse().ok()).unwrap_or(1_usize), t(T::Months));
    let month = names.split(' ').nth(month.wrapping_sub(1)).unwrap_or_default();
    fill(T::MonthAndDay, &[month, parts.next().unwrap_or_default()]).to_string()
}

pub fn kind_name(kind: AssignmentKind) -> T {
    match kind {
        AssignmentKind::Homework => T::Homework,
        AssignmentKind::Test => T::Test,
        AssignmentKind::Paper => T::OnPaper,
    }
}

pub fn when(assignment: &Assignment) -> AttrValue {
    match assignment.days_left {
        _ if assignment.kind == AssignmentKind::Paper => short_date(&assignment.due).into(),
        _ if assignment.closed => t(T::HasClosed),
        0 => t(T::DueToday),
        1 => t(T::DueTomorrow),
        _ => fill(T::DueOn, &[&short_date(&assignment.due)]),
    }
}

/// When it is due, and how far its pupil is.
pub fn standing(Work { assignment, outcome }: &Work) -> String {
    let state = if outcome.done { t(T::WorkDone) } else { when(assignment) };
    let is_homework = assignment.kind == AssignmentKind::Homework;
    let score = outcome
        .right
        .filter(|_| outcome.started || is_homework)
        .map(|it| format!("{}/{}", count(it), count(assignment.size)).into());
    let is_under_way = !outcome.done && (outcome.percent > 0 || is_homework);
    let score = if is_under_way { Some(format!("{}%", outcome.percent).into()) } else { score };
    let late = outcome.late.then(|| t(T::WorkIsLate));
    let parts = [Some(t(kind_name(assignment.kind))), Some(state), late, score];
    Vec::from_iter(parts.iter().flatten().map(AttrValue::as_str)).join(" · ")
}

/// The way to it.
pub fn tile(work: &Work) -> Html {
    let href = SchoolRoute::Work.of(work.assignment.id);
    html! {
        <a class="card todays-words" onclick={follow(&href)} href={href.clone()}>
            { group("sign", [icon(if work.outcome.done { "check" } else { "edit" })]) }
            <b>{ &work.assignment.title }</b><small>{ standing(work) }</small>{ icon("onward") }
        </a>
    }
}

/// How much of it is done, as a bar.
pub fn meter(Work { assignment, outcome }: &Work) -> Html {
    let met = outcome.right.unwrap_or(0) * 100 / assignment.size.max(1);
    let style = format!("width:{}%", if outcome.done { met } else { met.max(outcome.percent) });
    html! { <span class="progress" aria-hidden="true"><i {style} /></span> }
}

/// With no server to tell a teacher how a list has gone, a picture does.
pub fn send_result(list: &str) -> Html {
    match list.is_empty() || site::has_server() {
        true => Html::default(),
        false => crate::Button::new("send-result", "picture", T::SendMyResult)
            .away(&result_address(list)),
    }
}
