//! Choosing a room's words: some homework that the host has set, or any list.

use api::remote::use_remote;
use api::use_api;
use platform::i18n::{T, WordStrings, t};
use shared::accounts::Role;
use shared::api::{AssignmentSummary, Class, Page, RoomRules};
use ui::list_chooser::ListChooser;
use ui::rows::{item, lines, span};
use ui::{group, icon, on, text, work};
use yew::prelude::*;

/// Of each class's assignments, and of the host's classes.
const LATEST_SHOWN: u32 = 2;
const CLASSES_SHOWN: usize = 6;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub rules: RoomRules,
    /// It is given those rules, with the words that were chosen.
    pub choose: Callback<RoomRules>,
}

#[component]
pub fn WordChooser(props: &Props) -> Html {
    let teaches = use_api().user().is_some_and(|it| it.role >= Role::Teacher);
    let classes = use_remote(if teaches { "classes" } else { "" }.into()).ok::<Page<Class>>();
    let classes = classes.into_iter().flat_map(|it| it.items).filter(|it| !it.archived);
    let homework = classes
        .take(CLASSES_SHOWN)
        .map(|class| html! { <Homework {class} chooser={props.clone()} /> });
    let rules = props.rules.clone();
    let choose = props.choose.reform(move |list| rules.with_list(list));
    let lists = html! { <ListChooser {choose} /> };
    group(
        "stack",
        [
            text("question", t(T::ChooseAList)),
            html! { <ul class="card items set-work">{ for homework }</ul> },
            lists,
        ],
    )
}

#[derive(PartialEq, Properties)]
struct HomeworkProps {
    class: Class,
    chooser: Props,
}

#[component]
fn Homework(HomeworkProps { class, chooser }: &HomeworkProps) -> Html {
    let latest = use_remote(format!("classes/{}/assignments?limit={LATEST_SHOWN}", class.id));
    let latest = latest.ok::<Page<AssignmentSummary>>().into_iter().flat_map(|it| it.items);
    let row = |AssignmentSummary { assignment, .. }| {
        let about = format!("{} · {}", class.name, t(work::kind_name(assignment.kind)));
        let about = lines([span("name", assignment.title.clone()), span("meaning", about)]);
        let rules = RoomRules {
            list: assignment.title,
            homework: Some(assignment.id),
            ..chooser.rules.clone()
        };
        let choose = chooser.choose.clone();
        item(vec![icon("edit"), about], on(move || choose.emit(rules.clone())), None)
    };
    latest.filter(|it| !it.assignment.is_secret()).map(row).collect()
}
