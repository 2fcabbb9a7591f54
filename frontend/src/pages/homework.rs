//! The top of a pupil's home page: what is due.

use api::remote::use_remote;
use api::use_api;
use platform::route::SchoolRoute;
use shared::accounts::Role;
use shared::api::{MyClass, Page, Work};
use ui::{Button, group, work};
use yew::prelude::*;

const MOST_SHOWN: usize = 2;

#[component]
pub fn Homework() -> Html {
    let api = use_api();
    let visit = api.visit().and_then(Result::ok).filter(|it| it.in_class || it.by_card);
    let is_pupil = visit.and_then(|it| it.user).is_some_and(|it| it.role == Role::Player);
    let classes = use_remote(if is_pupil { "me/classes" } else { "" }.into()).ok::<Page<MyClass>>();
    let Some(Page { items, total: 1.. }) = classes else { return Html::default() };
    let mut to_do = Vec::from_iter(items.into_iter().flat_map(|it| it.work).filter(Work::is_to_do));
    let soonest = |_| {
        let place = (0..to_do.len()).rev().min_by_key(|&it| to_do[it].assignment.days_left)?;
        Some(work::tile(&to_do.remove(place)))
    };
    let tiles = Vec::from_iter((0..MOST_SHOWN).map_while(soonest));
    // A family's page has nothing but homework, and that may all be here already.
    let has_more = !api.is_family() || tiles.is_empty() || !to_do.is_empty();
    let class = has_more
        .then(|| Button::new("", "people", ui::account::own_class(api)).to(SchoolRoute::Class));
    group("next-up", tiles.into_iter().chain(class))
}
