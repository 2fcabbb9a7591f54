//! The pictures by which a family's children sign in, on a device that a parent has approved.

use api::remote::use_remote;
use api::{Api, use_api};
use platform::i18n::{T, t};
use shared::api::{Member, PICTURES, Page, Somebody, User};
use yew::prelude::*;

use crate::form::Form;
use crate::{Button, account, group, rows};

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

#[hook]
fn use_children() -> Option<Page<Member>> {
    let api = use_api();
    use_remote(if api.is_family() { "children" } else { "" }.into()).ok()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub user: User,
}

/// A child's animal, or anyone else's initial.
#[component]
pub fn Portrait(Props { user }: &Props) -> Html {
    let own =
        use_children().into_iter().flat_map(|it| it.items).find(|it| it.username == user.username);
    own.map_or_else(|| account::avatar(user), |it| group("avatar animal", [animal(it.picture)]))
}

#[component]
pub fn Children() -> Html {
    let api = use_api();
    let children = use_children();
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
            <section class="who-plays"><h2>{ t(T::WhoIsPlaying) }</h2>{ group("children", items.into_iter().map(button)) }</section>
        }
    }
}
