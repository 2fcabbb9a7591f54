//! The first page of a class: what to do next, and its assignments.

use std::rc::Rc;

use api::Api;
use api::remote::use_remote;
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::route::SchoolRoute;
use shared::api::{AssignmentSummary, ClassDetail, Effort, Page, PupilWeek, Report};
use ui::collection::collection;
use ui::form::Form;
use ui::rows::{item, lines, span, word_count};
use ui::{Button, follow, group, text, work};
use yew::prelude::*;

use super::frame::{ClassProps, class_path, pupil_address, tabbed};
use super::{classes, grid, pupils, rules};
use crate::widgets::{card, for_whom, numbered, section};

pub fn page(api: &'static Api, detail: Rc<ClassDetail>) -> Html {
    let (id, size) = (detail.class.id, detail.class.size);
    let first_step = first_step(api, &detail).filter(|_| !detail.class.archived);
    let set = Button::new(if first_step.is_some() { "" } else { "primary" }, "plus", T::SetWork)
        .to(SchoolRoute::SetWork.of(id));
    let empty = for_whom(api, T::NoAssignments, T::NoFamilyWork);
    let assignments =
        collection(class_path(id, "/assignments"), empty, move |it| row(api, it, size));
    let week = html! { if size > 0 { <Week detail={detail.clone()} /> } };
    let [above, below] =
        if api.is_family() { [week, Html::default()] } else { [Html::default(), week] };
    let hand_over =
        (api.is_family() && first_step.is_none() && !detail.class.archived).then(|| hand_over(id));
    let content = vec![
        pupils::skipped(id),
        pupils::waiting(&detail),
        first_step.unwrap_or_default(),
        above,
        group("actions", [set].into_iter().chain(hand_over)),
        assignments,
        below,
        html! { if api.is_family() { { classes::tools(api) } } },
    ];
    tabbed(api, &detail, SchoolRoute::Overview, content)
}

/// What stands between the pupils and signing in, if anything does.
fn first_step(api: &'static Api, detail: &ClassDetail) -> Option<Html> {
    let id = detail.class.id;
    let (about, action) = match api.is_family() {
        _ if detail.class.size == 0 => (
            T::NobodyInClass,
            Button::new("primary", "plus", for_whom(api, T::AddNames, T::AddChildren))
                .to(SchoolRoute::Pupils.of(id)),
        ),
        true if detail.devices == 0 => (T::ApproveBlurb, rules::approve_device(id, "primary")),
        false if detail.pupils.iter().all(|it| !it.has_card) => (
            T::CardsBlurb,
            Button::new("primary", "qr", T::PrintCards).to(SchoolRoute::Cards.of(id)),
        ),
        _ => return None,
    };
    Some(card([text("", t(about)), action]))
}

/// The way to the children's pictures, which a device shows only once it is approved. It signs the parent out.
pub fn hand_over(id: u32) -> Html {
    let sign_out = async |api: &Api, _| api.sign_out().await;
    let once_approved =
        Form::new(Button::new("", "play", T::HandOver), Vec::new(), sign_out).html();
    html! { <rules::ThisDevice {id} look="" {once_approved} /> }
}

fn row(
    api: &'static Api,
    AssignmentSummary { assignment, finished, started }: AssignmentSummary,
    size: u32,
) -> Html {
    let about = format!(
        "{} · {} · {}",
        t(work::kind_name(assignment.kind)),
        work::when(&assignment),
        word_count(assignment.size)
    );
    let share = |class, pupils: u32| html! { <i {class} style={format!("width:{}%", pupils * 100 / size.max(1))} /> };
    let bar = html! { <span class="progress" aria-hidden="true">{ share("", finished) }{ share("begun", started) }</span> };
    let (progress, figure) = match api.is_family() && !assignment.closed {
        true => (html! { <EachChild id={assignment.id} /> }, Html::default()),
        false => (bar, span("tag", fill(T::FinishedOf, &[&count(finished), &count(size)]))),
    };
    item(
        vec![
            lines([span("name", assignment.title), span("meaning whole", about), progress]),
            figure,
        ],
        follow(&SchoolRoute::Report.of(assignment.id)),
        None,
    )
}

#[derive(PartialEq, Properties)]
struct WorkProps {
    id: u32,
}

/// How far each of a family's children is with an assignment.
#[component]
fn EachChild(&WorkProps { id }: &WorkProps) -> Html {
    let report = use_remote(format!("assignments/{id}/report")).ok::<Report>();
    report.map(|it| grid::each_child(&it.items)).unwrap_or_default()
}

/// The week at a glance: each pupil's right answers and minutes of play, day by day. An empty week is left out.
#[component]
fn Week(ClassProps { detail }: &ClassProps) -> Html {
    let id = detail.class.id;
    let weeks = use_remote(class_path(id, "/week")).ok::<Page<PupilWeek>>();
    let items = weeks.map(|it| it.items).unwrap_or_default();
    if items.iter().flat_map(|it| &it.days).all(|it| it.answers + it.seconds == 0) {
        return Html::default();
    }
    let day = |effort: &Effort| {
        let minutes = (effort.seconds > 0).then(|| {
            span("meaning", fill(T::MinutesShort, &[&count(effort.seconds.div_ceil(60))]))
        });
        html! { <td class={(effort.right > 0).then_some("met")}>{ lines((effort.answers > 0).then(|| span("name", count(effort.right))).into_iter().chain(minutes)) }</td> }
    };
    let row = |PupilWeek { pupil, days }: &PupilWeek| {
        let href = pupil_address(id, &pupil.username);
        html! { <tr><th scope="row"><a onclick={follow(&href)} href={href.clone()}>{ numbered(&pupil.number, &pupil.name) }</a></th>{ for days.iter().map(day) }</tr> }
    };
    let heading = |ago: u32| html! { <th scope="col">{ weekday(&detail.today, ago) }</th> };
    let table = html! {
        <div class="card grid week" tabindex="0" data-scrolls="" role="group" aria-label={t(T::LastSevenDays)}>
            <table><thead><tr><td />{ for (0..7).rev().map(heading) }</tr></thead><tbody>{ for items.iter().map(row) }</tbody></table>
        </div>
    };
    section(T::LastSevenDays, [group("", [table]), text("blurb", t(T::WeekBlurb))])
}

fn weekday(today: &str, days_ago: u32) -> String {
    let day = (js_sys::Date::new(&today.into()).get_utc_day() + 7 - days_ago) % 7;
    t(T::Weekdays).split(' ').nth(day as usize).unwrap_or_default().into()
}
