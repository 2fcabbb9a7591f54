//! The pictures by which a family's children sign in, on a device that a parent has approved.

use api::remote::use_remote;
use api::{Api, use_api};
use platform::i18n::{T, t};
use platform::json;
use shared::api::{Member, PICTURES, Page, Somebody};
use yew::prelude::*;

use crate::form::Form;
use crate::{Button, group};

const ANIMALS: [&str; PICTURES as usize] =
    ["🐼", "🦊", "🐰", "🐯", "🐸", "🐵", "🐧", "🐳", "🦄", "🐱", "🐶", "🐨"];

pub fn animal(picture: u32) -> &'static str {
    ANIMALS[picture as usize % ANIMALS.len()]
}

#[component]
pub fn Children() -> Html {
    let api = use_api();
    let is_family = api.settings().is_some_and(|it| it.family);
    let children = use_remote(if is_family { "children" } else { "" }.into()).ok::<Page<Member>>();
    let me = api.user().map(|it| it.username);
    let button = |Member { username, name, picture, .. }| {
        let label = format!("{}\n{name}", animal(picture)).into();
        let button = Button {
            class: "child",
            label,
            is_pressed: Some(me.as_ref() == Some(&username)),
            ..Button::default()
        };
        let body = api::to_text(&json::from_rust(&Somebody { username }));
        Form::new(button, Vec::new(), async move |api: &Api, _| {
            api.change_over("POST", "session/child", body.clone()).await
        })
        .html()
    };
    html! {
        if let Some(Page { items, total: 1.. }) = children {
            <section aria-label={t(T::WhoIsPlaying)}>{ group("children", items.into_iter().map(button)) }</section>
        }
    }
}
