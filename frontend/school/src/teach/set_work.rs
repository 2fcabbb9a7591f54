//! Setting homework, a test or a dictation.

use api::remote::use_remote;
use api::{Api, ApiResult, Failure};
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::nav;
use platform::route::SchoolRoute;
use platform::url::encode;
use shared::api::{
    Assignment, AssignmentKind, ClassDetail, ImportReport, ImportStatus, List, MAX_ASSIGNED,
    NewAssignment, RoomGame,
};
use shared::words::lesson::{UNIT, units};
use ui::form::{Fields, Form, tick};
use ui::list_chooser::ListChooser;
use ui::rows::{self, list_summary};
use ui::{Button, group, on, text, work};
use yew::prelude::*;

use super::frame::{ClassProps, class_path};
use super::words_to_set;
use crate::widgets::{Change, choice, input, options, page, text_area};
use crate::words::{counts, unit_options};

const USUAL_DAYS: u32 = 7;

#[derive(Clone, PartialEq)]
enum Source {
    Pasted,
    Choosing,
    List(String),
}

/// A pasted text that did not read cleanly, with what was wrong. Sending it again sets it as it is.
type Doubt = UseStateHandle<Option<(String, ImportReport)>>;

#[component]
pub fn SetWork(ClassProps { detail }: &ClassProps) -> Html {
    let api = api::use_api();
    let (source, kind, doubt) =
        (use_state(|| Source::Pasted), use_state(AssignmentKind::default), use_state(|| None));
    let list = use_remote(if let Source::List(name) = &*source {
        format!("lists/{}", encode(name))
    } else {
        String::new()
    });
    let list = list.ok::<List>().filter(|it| *source == Source::List(it.name.clone()));
    let switch = |label, to: Source| {
        let source = source.setter();
        Button::new("", "list", label).on(on(move || source.set(to.clone())))
    };
    let content = if *source == Source::Choosing {
        let setter = source.setter();
        vec![
            switch(T::PasteInstead, Source::Pasted),
            html! { <ListChooser choose={move |name| setter.set(Source::List(name))} /> },
        ]
    } else {
        let kinds = [AssignmentKind::Homework, AssignmentKind::Test, AssignmentKind::Paper]
            .map(|it| (it, t(work::kind_name(it))));
        let setter = kind.setter();
        let words = match &list {
            Some(list) => list_fields(list, switch(T::AnotherList, Source::Choosing)),
            None => {
                paste_fields(api, detail, switch(T::ChooseListInstead, Source::Choosing), &doubt)
            }
        };
        vec![
            options(kinds, *kind, move |it| setter.set(it)),
            html! { if *kind == AssignmentKind::Homework { <ui::homes::OutOfReach /> } },
            group("card padded long-form", [form(detail, *kind, list, words, doubt)]),
        ]
    };
    page(T::SetWork, "", SchoolRoute::Overview.of(detail.class.id), content)
}

fn paste_fields(api: &'static Api, detail: &ClassDetail, other_way: Html, doubt: &Doubt) -> Html {
    let hint = T::PasteWordsHint;
    let doubts = doubt.iter().flat_map(|(_, report)| {
        report
            .warnings
            .iter()
            .map(rows::warning)
            .chain([rows::skipped(&report.skipped, report.skipped_count)])
            .chain(meaningless(report).map(|it| text("notice", fill(T::NoMeaningFor, &[&it]))))
    });
    let name = match work::short_date(&detail.today) {
        day if api.is_family() => fill(T::WordsOfDay, &[&day]).to_string(),
        day => format!("{} {day}", detail.class.name),
    };
    group(
        "fields",
        [
            text_area("words", T::Words, hint),
            group("fields", doubts),
            other_way,
            input("title", "text", T::WorkTitle, &name),
        ],
    )
}

fn list_fields(list: &List, other_way: Html) -> Html {
    let part = (units(list.words) > 1).then(|| {
        let whole = (list.words <= MAX_ASSIGNED).then(|| (String::new(), t(T::WholeList)));
        let most = units(list.words).min(MAX_ASSIGNED / UNIT);
        group(
            "filters",
            [
                choice("unit", T::FromUnit, "", whole.into_iter().chain(unit_options(list.words))),
                choice("units", T::HowManyUnits, "1", counts(1..=most)),
            ],
        )
    });
    group("fields", [group("toggle", [list_summary(list), other_way])].into_iter().chain(part))
}

fn goal_fields(kind: AssignmentKind) -> Html {
    let games = [(String::new(), t(T::PupilsChoose))]
        .into_iter()
        .chain(RoomGame::FOR_HOMEWORK.map(|it| (it.name().into(), t(ui::page::game_name(it)))));
    match kind {
        AssignmentKind::Homework => html! {
            <>
                { group("filters", [choice("game", T::WhichGame, "", games), choice("rounds", T::RightInRounds, "2", counts(1..=Assignment::MOST_ROUNDS))]) }
                { tick("typed", T::MustType, t(T::MustTypeHint), true) }
            </>
        },
        AssignmentKind::Test => text("blurb", t(T::TestBlurb)),
        AssignmentKind::Paper => text("blurb", t(T::PaperBlurb)),
    }
}

fn form(
    detail: &ClassDetail,
    kind: AssignmentKind,
    list: Option<List>,
    words: Html,
    doubt: Doubt,
) -> Html {
    let (id, is_paper) = (detail.class.id, kind == AssignmentKind::Paper);
    let date = js_sys::Date::new(&detail.today.as_str().into());
    date.set_utc_date(date.get_utc_date() + if is_paper { 0 } else { USUAL_DAYS });
    let due = String::from(date.to_iso_string().slice(0, 10));
    let fields = vec![
        words,
        input("due", "date", if is_paper { T::TheDay } else { T::DueDay }, &due),
        goal_fields(kind),
    ];
    let today = detail.today.clone();
    let set = async move |api: &Api, fields: Fields| {
        let due = Some(fields.get("due")).filter(|it| !it.is_empty());
        if !is_paper && due.as_ref().is_some_and(|it| *it < today) {
            return Err(Failure::Local(T::DayHasPassed));
        }
        let (is_pasted, title) = (
            list.is_none(),
            Some(fields.get("title")).filter(|it| list.is_none() && !it.trim().is_empty()),
        );
        let list = match &list {
            Some(list) => list.name.clone(),
            None => import_pasted(api, &fields, &doubt).await?,
        };
        let list_path = format!("lists/{}", encode(&list));
        let game = RoomGame::ALL.into_iter().find(|it| it.name() == fields.get("game"));
        let [unit, units, rounds] =
            ["unit", "units", "rounds"].map(|it| fields.get(it).parse().ok());
        let typed = Some(fields.is_ticked("typed") && game.is_none_or(|it| it == RoomGame::Words));
        let new = NewAssignment {
            list: Some(list),
            title,
            unit,
            units,
            due,
            kind,
            game,
            rounds,
            typed,
            ..NewAssignment::default()
        };
        let reply = api.write("POST", &class_path(id, "/assignments"), &new).await;
        // Anyone can read a list, so a test's must go once its words have been copied.
        if is_pasted && (reply.is_err() || kind == AssignmentKind::Test) {
            Change::delete(list_path).send(api).await?;
        }
        let assignment: Assignment = api::decode(reply?)?;
        nav::replace(&SchoolRoute::Report.of(assignment.id));
        Ok(())
    };
    Form::new(Button::new("primary", "check", T::SetIt), fields, set).html()
}

/// The words that are new to the bank and were given no meaning, as a typo would be.
fn meaningless(report: &ImportReport) -> Option<String> {
    let bare = report.entries.iter().filter(|it| {
        it.status == ImportStatus::Added && it.meaning_zh.is_none() && it.meaning_en.is_none()
    });
    Some(Vec::from_iter(bare.map(|it| it.word.as_str())).join(", ")).filter(|it| !it.is_empty())
}

async fn import_pasted(api: &Api, fields: &Fields, doubt: &Doubt) -> ApiResult<String> {
    let text = fields.get("words");
    let report = words_to_set::preview(api, &text).await?;
    let is_clean =
        report.skipped_count == 0 && report.warnings.is_empty() && meaningless(&report).is_none();
    if !is_clean && doubt.as_ref().is_none_or(|it| it.0 != text) {
        doubt.set(Some((text, report)));
        return Err(Failure::Local(T::CheckPasted));
    }
    words_to_set::import(api, &fields.get("title"), &text).await
}
