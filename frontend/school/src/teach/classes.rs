//! A teacher's classes, and making one.

use api::remote::use_remote;
use api::{Api, use_api};
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::nav;
use platform::route::{AdminRoute, Route, SchoolRoute};
use shared::accounts::Role;
use shared::api::{Class, Enrolment, Names, NewClass, Page};
use ui::account::teaching;
use ui::form::{Fields, Form};
use ui::rows::{item, lines, span};
use ui::{Button, follow, group, icon, status, text};
use yew::prelude::*;

use super::invitation::Invite;
use super::pupils;
use crate::widgets::{card, for_whom, input, page, rows, section};

#[component]
pub fn Classes() -> Html {
    let api = use_api();
    let classes =
        status::loaded(use_remote("classes".into()).get(), |Page::<Class> { items, total }| {
            if total == 0 {
                return form(api);
            } else if total == 1 && api.is_family() {
                nav::replace(&SchoolRoute::Overview.of(items[0].id));
                return status::waiting();
            }
            let new = (!api.is_family())
                .then(|| Button::new("", "plus", T::NewClass).to(SchoolRoute::NewClass));
            group("stacked", [rows(items.iter().map(|it| row(api, it)))].into_iter().chain(new))
        });
    page(teaching(api), "", Route::Home, vec![classes, tools(api)])
}

/// What belongs to no one class.
pub fn tools(api: &'static Api) -> Html {
    let tools = [
        Button::new("", "expand", T::OnTheBigScreen).to(SchoolRoute::Present),
        Button::new("", "print", T::Worksheets).to(SchoolRoute::Print),
        Button::new("", "book", T::Manage).to(AdminRoute::Home),
    ];
    let is_admin = api.user().is_some_and(|it| it.role == Role::Admin);
    let invite = html! { if is_admin { <Invite /> } };
    section(T::Tools, [group("actions", tools), invite])
}

fn row(api: &'static Api, class: &Class) -> Html {
    let waiting = (class.waiting > 0)
        .then(|| span("tag bright", fill(T::WaitingCount, &[&count(class.waiting)])));
    let archived = class.archived.then(|| span("tag", t(T::Archived)));
    let about = lines([
        span("name", class.name.clone()),
        span("meaning", fill(for_whom(api, T::PupilCount, T::ChildCount), &[&count(class.size)])),
    ]);
    item(
        [about].into_iter().chain(waiting).chain(archived).chain([icon("onward")]).collect(),
        follow(&SchoolRoute::Overview.of(class.id)),
        None,
    )
}

pub fn form(api: &'static Api) -> Html {
    let blurb = for_whom(api, T::NewClassBlurb, T::NewFamilyBlurb);
    let name = (!api.is_family()).then(|| input("class", "text", T::ClassName, ""));
    let fields =
        [text("blurb", t(blurb))].into_iter().chain(name).chain([pupils::roster_field(api)]);
    let create = async |api: &'static Api, fields: Fields| {
        let name = if api.is_family() { t(T::MyFamily).to_string() } else { fields.get("class") };
        let new = NewClass { name, names: Names::Text(fields.get("roster")) };
        let enrolment: Enrolment = api::decode(api.write("POST", "classes", &new).await?)?;
        pupils::remember_skipped(&enrolment);
        nav::go(&SchoolRoute::Overview.of(enrolment.id));
        Ok(())
    };
    let button = Button::new("primary", "check", for_whom(api, T::MakeTheClass, T::Continue));
    card([Form::new(button, fields.collect(), create).html()])
}
