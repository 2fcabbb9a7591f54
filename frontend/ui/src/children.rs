//! The pictures by which a family's children sign in, on a device that a parent has approved.

use api::remote::use_remote;
use api::{Api, use_api};
use platform::i18n::{T, t};
use shared::api::{Member, PICTURES, Page, Somebody};
use yew::prelude::*;

use crate::form::Form;
use crate::{Button, group, rows};

/// Each with the name of its picture in the word bank.
pub const ANIMALS: [(&str, &str); PICTURES as usize] = [
    ("panda", "1f43c"),
    ("fox", "1f98a"),
    ("rabbit", "1f407"),
    ("tiger", "1f405"),
    ("frog", "1f438"),
    ("monkey", "1f412"),
    ("penguin", "1f427"),
    ("whale", "1f433"),
    ("lion", "1f981"),
    ("cat", "1f408"),
    ("dog", "1f415"),
    ("koala", "1f428"),
];

pub fn animal(picture: u32) -> Html {
    rows::picture(&Some(api::url(&format!(
        "pictures/{}.svg",
        ANIMALS[picture as usize % ANIMALS.len()].1
    ))))
}

#[component]
pub fn Children() -> Html {
    let api = use_api();
    let is_family = api.is_family();
    let children = use_remote(if is_family { "children" } else { "" }.into()).ok::<Page<Member>>();
    let me = api.user().map(|it| it.username);
    let button = |Member { username, name, picture, .. }| {
        let label = name.into();
        let button = Button {
            class: "child",
            label,
            is_pressed: Some(me.as_ref() == Some(&username)),
            ..Button::default()
        };
        let body = api::body(&Somebody { username });
        let form = Form::new(button, Vec::new(), async move |api: &Api, _| {
            api.change_over("POST", "session/child", body.clone()).await
        });
        group("with-animal", [animal(picture), form.html()])
    };
    html! {
        if let Some(Page { items, total: 1.. }) = children {
            <section aria-label={t(T::WhoIsPlaying)}>{ group("children", items.into_iter().map(button)) }</section>
        }
    }
}
