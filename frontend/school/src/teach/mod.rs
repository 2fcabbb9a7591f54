//! A teacher's pages, which on a family's server are a parent's.

mod cards;
mod classes;
mod frame;
mod grid;
mod handouts;
mod invitation;
mod marking;
mod overview;
mod pupil;
mod pupils;
mod report;
mod rules;
mod set_work;
mod words_to_set;

use api::Api;
use platform::i18n::{SchoolStrings, T, t};
use platform::nav;
use platform::route::{Route, SchoolRoute};
use shared::accounts::Role;
use shared::api::Visit;
use ui::account::{sign_in_form, sign_out_form, teaching};
use ui::{status, text};
use yew::prelude::*;

use crate::widgets::{self, card};
use frame::{of_class, of_report};

pub fn page(api: &'static Api, route: SchoolRoute, id: u32) -> Html {
    let alone = |content| widgets::page(teaching(api), "", Route::Home, vec![content]);
    let Some(Ok(Visit { user, .. })) = api.visit() else {
        return alone(status::loaded(api.visit(), |_| Html::default()));
    };
    let can_teach = user.as_ref().is_some_and(|it| it.role >= Role::Teacher);
    match (route, nav::fragment().filter(|it| !it.is_empty())) {
        (SchoolRoute::Teach, Some(code)) if !can_teach => alone(invitation::form(api, code, user)),
        // A parent signs in over whichever child was playing.
        _ if user.is_none() || (!can_teach && api.is_family()) => {
            alone(card([sign_in_form(api, false)]))
        }
        _ if !can_teach => alone(card([text("question", t(T::NotATeacherYet)), sign_out_form()])),
        (SchoolRoute::NewClass, _) => {
            widgets::page(T::NewClass, "", SchoolRoute::Teach, vec![classes::form(api)])
        }
        (SchoolRoute::Overview, _) => of_class(id, overview::page),
        (SchoolRoute::Pupils, _) => of_class(id, pupils::page),
        (SchoolRoute::Rules, _) => of_class(id, rules::page),
        (SchoolRoute::Pupil, _) => {
            of_class(id, |_, detail| html! { <pupil::PupilPage {detail} /> })
        }
        (SchoolRoute::Cards, _) => of_class(id, |_, detail| html! { <cards::Cards {detail} /> }),
        (SchoolRoute::SetWork, _) => {
            of_class(id, |_, detail| html! { <set_work::SetWork {detail} /> })
        }
        (SchoolRoute::Report, _) => of_report(id, move |it| report::page(api, it)),
        (SchoolRoute::Mark, _) => of_report(id, |report| html! { <marking::Marking {report} /> }),
        (SchoolRoute::Slips, _) => of_report(id, handouts::slips),
        (SchoolRoute::Corrections, _) => of_report(id, handouts::corrections),
        _ => html! { <classes::Classes /> },
    }
}
