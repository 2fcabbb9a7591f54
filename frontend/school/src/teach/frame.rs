//! Loading the class or the report that a page is about, and the tabs of a class.

use std::rc::Rc;

use api::remote::use_remote;
use api::{Api, ApiResult, use_api};
use platform::i18n::{SchoolStrings, T, t};
use platform::nav;
use platform::route::{Route, SchoolRoute};
use platform::url::{encode, with_query};
use shared::api::{ClassDetail, Report};
use ui::account::teaching;
use ui::{status, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::widgets::{for_whom, options, page};

#[derive(PartialEq, Properties)]
pub struct ClassProps {
    pub detail: Rc<ClassDetail>,
}

#[derive(PartialEq, Properties)]
struct Props {
    path: String,
    show: Callback<(&'static Api, JsValue), ApiResult<Html>>,
}

#[component]
fn Loaded(Props { path, show }: &Props) -> Html {
    let api = use_api();
    match use_remote(path.clone()).raw().map(|it| show.emit((api, it?))) {
        Some(Ok(page)) => page,
        other => page(teaching(api), "", SchoolRoute::Teach, vec![status::loaded(other, |it| it)]),
    }
}

pub fn of_class(id: u32, show: fn(&'static Api, Rc<ClassDetail>) -> Html) -> Html {
    let show = move |(api, reply)| Ok(show(api, Rc::new(api::decode(reply)?)));
    html! { <Loaded path={class_path(id, "")} {show} /> }
}

pub fn of_report(id: u32, show: impl Fn(Rc<Report>) -> Html + 'static) -> Html {
    let show = move |(_, reply)| Ok(show(Rc::new(api::decode(reply)?)));
    html! { <Loaded path={format!("assignments/{id}/report")} {show} /> }
}

pub fn class_path(id: u32, below: &str) -> String {
    format!("classes/{id}{below}")
}

pub fn pupil_path(class: u32, username: &str) -> String {
    format!("classes/{class}/pupils/{}", encode(username))
}

pub fn pupil_address(class: u32, username: &str) -> String {
    with_query(&SchoolRoute::Pupil.of(class), &[("name", username)])
}

/// One of the three pages of a class.
pub fn tabbed(
    api: &'static Api,
    detail: &ClassDetail,
    current: SchoolRoute,
    content: Vec<Html>,
) -> Html {
    let (id, tabs) = (
        detail.class.id,
        [
            (SchoolRoute::Overview, T::Homework),
            (SchoolRoute::Pupils, for_whom(api, T::Pupils, T::TheChildren)),
            (SchoolRoute::Rules, T::Settings),
        ],
    );
    let tabs = options(tabs.map(|(route, label)| (route, t(label))), current, move |route| {
        nav::replace(&route.of(id))
    });
    let archived = detail.class.archived.then(|| text("notice", t(T::IsArchived)));
    page(
        teaching(api),
        &detail.class.name,
        // `/teach` leads a family straight here.
        if api.is_family() { Route::Home.as_ref() } else { SchoolRoute::Teach.as_ref() },
        [tabs].into_iter().chain(archived).chain(content).collect(),
    )
}
