//! A class's settings: what its pupils may play, who teaches it, and putting it away.

use std::rc::Rc;

use api::Api;
use api::remote::use_remote;
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::nav;
use platform::route::SchoolRoute;
use platform::url::encode;
use shared::accounts::Role;
use shared::api::{
    Class, ClassChange, ClassDetail, DAILY_WORDS, Games, Member, Page, Pupil, SettingsChange,
    Somebody,
};
use ui::form::{Fields, Form, field};
use ui::rows::names;
use ui::{Button, text};
use yew::prelude::*;

use super::frame::{class_path, tabbed};
use crate::widgets::{Change, card, choice, for_whom, input, rows, section};

const MINUTES: [u32; 9] = [0, 10, 15, 20, 30, 45, 60, 90, 120];

pub fn page(api: &'static Api, detail: Rc<ClassDetail>) -> Html {
    let (class, id) = (&detail.class, detail.class.id);
    let change = ClassChange { leaderboard: Some(!class.leaderboard), ..ClassChange::default() };
    let labels = [T::Leaderboard, T::LeaderboardBlurb];
    let leaderboard =
        Change::new("PATCH", class_path(id, ""), &change).by_switch(labels, class.leaderboard);
    let devices = api.is_family().then(|| section(T::Devices, [card(devices(&detail))]));
    let content = vec![
        card([form(api, class)]),
        card([leaderboard].into_iter().chain(guest_play(api))),
        devices.unwrap_or_default(),
        section(for_whom(api, T::Teachers, T::Parents), teachers(api, &detail)),
        section(for_whom(api, T::WholeClass, T::WholeFamily), [card(records(api, class))]),
    ];
    tabbed(api, &detail, SchoolRoute::Rules, content)
}

fn form(api: &'static Api, class: &Class) -> Html {
    let games = [
        (Games::All, t(T::GamesAlways)),
        (Games::AfterHomework, t(T::GamesAfterHomework)),
        (Games::AfterWords, fill(T::GamesAfterWords, &[&count(DAILY_WORDS)])),
        (Games::WordsOnly, t(T::GamesNever)),
    ];
    let minutes =
        |it: u32| (it.to_string(), if it == 0 { t(T::NoLimit) } else { count(it).into() });
    let all_minutes = MINUTES
        .into_iter()
        .chain((!MINUTES.contains(&class.daily_minutes)).then_some(class.daily_minutes));
    let fields = vec![
        input("class", "text", for_whom(api, T::ClassName, T::WorkTitle), &class.name),
        choice(
            "games",
            T::PlainGames,
            class.games.into(),
            games.map(|(it, label)| (<&str>::from(it).into(), label)),
        ),
        choice(
            "minutes",
            T::DailyMinutes,
            &class.daily_minutes.to_string(),
            all_minutes.map(minutes),
        ),
        text("blurb", t(T::DailyMinutesBlurb)),
    ];
    let path = class_path(class.id, "");
    let save = async move |api: &Api, fields: Fields| {
        let (games, daily_minutes) =
            (fields.get("games").parse().ok(), fields.get("minutes").parse().ok());
        let change = ClassChange {
            name: Some(fields.get("class")),
            games,
            daily_minutes,
            ..ClassChange::default()
        };
        api.write("PATCH", &path, &change).await.map(drop)
    };
    Form::new(Button::new("primary", "", T::Save), fields, save).saying(T::Saved).html()
}

/// It is the whole server's, and so an admin's to set.
fn guest_play(api: &'static Api) -> Option<Html> {
    let is_on = api.settings()?.guest_play;
    let labels = [T::GuestsMayPlay, T::GuestsMayPlayBlurb];
    let change = Change::new(
        "PATCH",
        "settings".into(),
        &SettingsChange { guest_play: Some(!is_on), ..SettingsChange::default() },
    );
    (api.user()?.role == Role::Admin).then(|| change.by_switch(labels, is_on))
}

pub fn approve_device(id: u32, class: &'static str) -> Html {
    let button = Button::new(class, "check", T::ApproveDevice);
    Change::new("POST", class_path(id, "/devices"), &()).by(button).saying(T::DeviceApproved).html()
}

#[derive(PartialEq, Properties)]
pub struct DeviceProps {
    pub id: u32,
    /// The class of the button that approves it.
    pub look: &'static str,
    pub once_approved: Html,
}

/// Offers to approve this device, unless it shows the children's pictures already.
#[component]
pub fn ThisDevice(DeviceProps { id, look, once_approved }: &DeviceProps) -> Html {
    match use_remote("children".into()).ok::<Page<Member>>().map(|it| it.total) {
        None => Html::default(),
        Some(0) => approve_device(*id, look),
        Some(_) => once_approved.clone(),
    }
}

fn devices(detail: &ClassDetail) -> Vec<Html> {
    let id = detail.class.id;
    let about = fill(T::DevicesApproved, &[&count(detail.devices)]);
    let forget = Change::delete(class_path(id, "/devices")).by(Button::new(
        "danger",
        "ban",
        T::ForgetDevices,
    ));
    let forget = forget.asking(t(T::ForgetDevicesWarning));
    let once_approved = text("success", t(T::ThisDeviceIsApproved));
    [text("", about), html! { <ThisDevice {id} look="primary" {once_approved} /> }]
        .into_iter()
        .chain((detail.devices > 0).then(|| forget.html()))
        .collect()
}

fn teachers(api: &'static Api, detail: &ClassDetail) -> [Html; 2] {
    let path = class_path(detail.class.id, "/teachers");
    let row = |Pupil { username, nickname, .. }: &Pupil| {
        let question = fill(for_whom(api, T::RemoveTeacher, T::RemoveParent), &[nickname]);
        let remove = (detail.teachers.len() > 1)
            .then(|| ui::rows::removal(question, format!("{path}/{}", encode(username))));
        html! { <li class="item" key={username.clone()}>{ names(username, nickname) }{ remove }</li> }
    };
    let list = rows(detail.teachers.iter().map(row));
    let fields = vec![field(
        "teacher",
        "off",
        T::AnotherTeacher,
        "",
        Some(for_whom(api, T::AnotherTeacherHint, T::AnotherParentHint)),
    )];
    let add = async move |api: &Api, fields: Fields| {
        api.write("POST", &path, &Somebody { username: fields.get("teacher") }).await.map(drop)
    };
    [list, card([Form::new(Button::new("", "plus", T::Add), fields, add).html()])]
}

fn records(api: &'static Api, class: &Class) -> [Html; 3] {
    let path = class_path(class.id, "");
    let export =
        Button::new("", "download", T::ExportClass).away(&api::url(&format!("{path}/export")));
    let change = ClassChange { archived: Some(!class.archived), ..ClassChange::default() };
    let label = if class.archived { T::BringBack } else { T::Archive };
    let archive = Change::new("PATCH", path.clone(), &change).by(Button::new("", "", label));
    let erase = Change::delete(path).by_then(Button::new("danger", "trash", T::Erase), |_| {
        nav::replace(SchoolRoute::Teach.as_ref())
    });
    let warning = fill(for_whom(api, T::EraseWarning, T::EraseFamilyWarning), &[&class.name]);
    [export, archive.html(), erase.asking(warning).html()]
}
