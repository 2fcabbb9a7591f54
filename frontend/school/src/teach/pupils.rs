//! The pupils of a class, and the ways in.

use std::rc::Rc;

use api::Api;
use api::addresses::use_address;
use platform::i18n::{SchoolStrings, T, t};
use platform::route::SchoolRoute;
use platform::{nav, tab};
use shared::api::{
    ClassChange, ClassDetail, Enrolment, Member, MemberChange, Names, NewPupils, Skipped,
};
use shared::message::Code;
use ui::children::animal;
use ui::form::{Fields, Form};
use ui::rows::{self, item, lines, span};
use ui::{Button, follow, group, icon, on, text};
use yew::prelude::*;

use super::frame::{ClassProps, class_path, pupil_address, pupil_path, tabbed};
use crate::widgets::{self, Change, card, for_whom, numbered, qr_code, section, text_area};

/// Whether another pupil has the same name and number, so that nothing on a card or a report tells the two apart.
pub fn has_namesake(detail: &ClassDetail, pupil: &Member) -> bool {
    let is_alike =
        |it: &&Member| it.approved && (&it.name, &it.number) == (&pupil.name, &pupil.number);
    detail.pupils.iter().filter(is_alike).count() > 1
}

pub fn page(api: &'static Api, detail: Rc<ClassDetail>) -> Html {
    let id = detail.class.id;
    let row = |pupil: &Member| {
        let picture = api.is_family().then(|| animal(pupil.picture));
        let warning = has_namesake(&detail, pupil).then(|| span("reason", t(T::SameName)));
        let name =
            lines([span("name", numbered(&pupil.number, &pupil.name))].into_iter().chain(warning));
        item(
            picture.into_iter().chain([name, icon("onward")]).collect(),
            follow(&pupil_address(id, &pupil.username)),
            None,
        )
    };
    let pupils = (detail.class.size > 0).then(|| {
        let cards = Button::new("", "qr", T::PrintCards).to(SchoolRoute::Cards.of(id));
        group(
            "stacked",
            [cards, widgets::rows(detail.pupils.iter().filter(|it| it.approved).map(row))],
        )
    });
    let joining = html! { if !api.is_family() { <Joining detail={detail.clone()} /> } };
    let adding = section(
        for_whom(api, T::AddNames, T::AddChildren),
        [
            card([roster_form(api, &detail)]),
            html! { if !api.is_family() { { card([accounts_form(id)]) } } },
        ],
    );
    tabbed(
        api,
        &detail,
        SchoolRoute::Pupils,
        vec![skipped(id), waiting(&detail), pupils.unwrap_or_default(), adding, joining],
    )
}

pub fn roster_field(api: &'static Api) -> Html {
    let hint = for_whom(api, T::PasteRoster, T::OneNameALine);
    text_area("roster", for_whom(api, T::Pupils, T::TheChildren), hint)
}

fn roster_form(api: &'static Api, detail: &ClassDetail) -> Html {
    let id = detail.class.id;
    let add = async move |api: &Api, fields: Fields| {
        enrol(
            api,
            id,
            NewPupils { names: Names::Text(fields.get("roster")), usernames: Vec::new() },
        )
        .await
    };
    // The key empties the form once its names are in.
    Html::from_iter([
        html! { <div key={detail.pupils.len()}>{ Form::new(Button::new("", "plus", T::Add), vec![roster_field(api)], add).html() }</div> },
    ])
}

fn accounts_form(id: u32) -> Html {
    let field =
        ui::form::field("usernames", "off", T::ExistingAccounts, "", Some(T::ExistingAccountsHint));
    let add = async move |api: &Api, fields: Fields| {
        let typed = fields.get("usernames");
        let usernames = typed
            .split(|it: char| it.is_whitespace() || ",，;；、".contains(it))
            .filter(|it| !it.is_empty());
        enrol(
            api,
            id,
            NewPupils { usernames: usernames.map(Into::into).collect(), ..NewPupils::default() },
        )
        .await
    };
    Form::new(Button::new("", "plus", T::AddAccounts), vec![field], add).saying(T::Saved).html()
}

async fn enrol(api: &Api, id: u32, new: NewPupils) -> api::ApiResult<()> {
    remember_skipped(&api::decode(api.write("POST", &class_path(id, "/pupils"), &new).await?)?);
    api.reload();
    Ok(())
}

/// Keeps, for this tab, the lines of a roster that may have been somebody.
pub fn remember_skipped(Enrolment { id, skipped, .. }: &Enrolment) {
    tab::write(
        &format!("skipped.{id}"),
        &Vec::from_iter(skipped.iter().filter(|it| it.code != Code::Heading.name())),
    );
}

pub fn skipped(id: u32) -> Html {
    let name = format!("skipped.{id}");
    let lines: Vec<Skipped> = tab::read(&name).unwrap_or_default();
    let dismiss = on(move || (tab::remove(&name), platform::refresh::refresh()));
    html! { if !lines.is_empty() { { group("stacked part", [rows::skipped(&lines, lines.len() as u32), Button::new("", "", T::GotIt).on(dismiss)]) } } }
}

/// Those who have asked to join.
pub fn waiting(detail: &ClassDetail) -> Html {
    let row = |pupil: &Member| {
        let path = pupil_path(detail.class.id, &pupil.username);
        let approve = Change::new(
            "PATCH",
            path.clone(),
            &MemberChange { approved: true, ..MemberChange::default() },
        );
        let approve = approve.by(Button::new("primary", "check", T::LetIn)).html();
        let refuse =
            Change::delete(path).by(Button::new("round danger", "close", T::TurnAway)).html();
        html! { <li class="item" key={pupil.username.clone()}>{ lines([span("name", pupil.name.clone())]) }{ approve }{ refuse }</li> }
    };
    html! { if detail.class.waiting > 0 { { section(T::AskingToJoin, [widgets::rows(detail.pupils.iter().filter(|it| !it.approved).map(row))]) } } }
}

#[component]
fn Joining(ClassProps { detail }: &ClassProps) -> Html {
    let address = use_address().unwrap_or_else(nav::base);
    let (id, code) = (detail.class.id, detail.class.join_code.as_ref());
    let change = Change::new(
        "PATCH",
        class_path(id, ""),
        &ClassChange { joinable: Some(code.is_none()), ..ClassChange::default() },
    );
    let switch = change.by_switch([T::JoinByCode, T::JoinByCodeBlurb], code.is_some());
    let page = format!("{address}{}", SchoolRoute::Class.as_ref());
    let poster = code.map(|code| {
        let about = [
            text("code", code.clone().into()),
            text("link", page.clone().into()),
            html! { <Polling /> },
        ];
        group("with-qr", [qr_code(&format!("{page}?join={code}")), group("fields", about)])
    });
    section(T::JoinCode, [card([switch].into_iter().chain(poster))])
}

/// While the code is on show, those who ask appear by themselves.
#[component]
fn Polling() -> Html {
    api::remote::use_polling(4000);
    Html::default()
}
