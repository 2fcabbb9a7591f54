//! The pictures by which a family's children sign in, on a device that a parent has approved.

use api::remote::use_remote;
use api::{Api, use_api};
use platform::i18n::{T, t};
use shared::api::{Member, PICTURES, Page, Somebody, User};
use yew::prelude::*;

use crate::form::Form;
use crate::{Button, account, group, rows};

/// The names of pictures in the word bank, in the order of the string `Animals`.
const ANIMALS: [&str; PICTURES as usize] = [
    "1f43c", "1f98a", "1f407", "1f405", "1f438", "1f412", "1f427", "1f433", "1f981", "1f408",
    "1f415", "1f428",
];

pub fn animal(picture: u32) -> Html {
    rows::picture(&Some(api::url(&format!(
        "pictures/{}.svg",
        ANIMALS[picture as usize % ANIMALS.len()]
    ))))
}

/// There are none unless the server is a family's, and the device approved.
#[hook]
pub fn use_children() -> Vec<Member> {
    let api = use_api();
    let children = use_remote(if api.is_family() { "children" } else { "" }.into());
    children.ok::<Page<Member>>().map(|it| it.items).unwrap_or_default()
}

/// A child's animal, or anyone else's initial.
pub fn portrait(user: &User, children: &[Member]) -> Html {
    let own = children.iter().find(|it| it.username == user.username);
    own.map_or_else(|| account::avatar(user), |it| group("avatar animal", [animal(it.picture)]))
}

pub fn who_plays(api: &'static Api, children: Vec<Member>) -> Html {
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
        if !children.is_empty() {
            <section class="who-plays"><h2>{ t(T::WhoIsPlaying) }</h2>{ group("children", children.into_iter().map(button)) }</section>
        }
    }
}
