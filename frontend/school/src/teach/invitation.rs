//! Inviting someone to teach, and taking the invitation up.

use api::addresses::use_address;
use api::{Api, use_api};
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::nav;
use platform::route::SchoolRoute;
use shared::api::{NewTeacher, SecretCode, User};
use ui::account::{new_nickname, new_password, new_password_fields};
use ui::form::{Fields, Form, field};
use ui::{Button, copy, group, text};
use yew::prelude::*;

use crate::widgets::{Change, card, for_whom, qr_code};

#[component]
pub fn Invite() -> Html {
    let (api, code) = (use_api(), use_state(|| None));
    let address = use_address().unwrap_or_else(nav::base);
    let setter = code.setter();
    let button = Button::new("", "plus", for_whom(api, T::InviteTeacher, T::InviteParent));
    let invite = Change::new("POST", "invitations".into(), &())
        .by_then(button, move |reply| setter.set(api::decode::<SecretCode>(reply).ok()));
    let link =
        code.as_ref().map(|it| format!("{address}{}#{}", SchoolRoute::Teach.as_ref(), it.code));
    let shown = link.map(|link| {
        let about = [
            text("blurb", t(for_whom(api, T::InvitationBlurb, T::ParentInvitationBlurb))),
            text("link", link.clone().into()),
        ];
        group(
            "card padded with-qr",
            [
                qr_code(&link),
                group("fields", about.into_iter().chain([copy::button(T::CopyLink, link)])),
            ],
        )
    });
    group("stacked", [invite.html()].into_iter().chain(shown))
}

/// A `user` who is signed in keeps their account.
pub fn form(api: &'static Api, code: String, user: Option<User>) -> Html {
    let fields = match &user {
        Some(user) => vec![text(
            "question",
            fill(for_whom(api, T::BecomeTeacherAs, T::BecomeParentAs), &[&user.nickname]),
        )],
        None => {
            let welcome = text("question", t(T::YouAreInvited));
            let hint = for_whom(api, T::WhatPupilsCallYou, T::WhatChildrenCallYou);
            let names = [
                field("username", "username", T::Username, "", Some(T::UsernameHint)),
                field("nickname", "nickname", T::Nickname, "", Some(hint)),
            ];
            [vec![welcome], names.into(), new_password_fields(T::Password).into()].concat()
        }
    };
    let accept = async move |api: &Api, fields: Fields| {
        let new = NewTeacher {
            code: code.clone(),
            username: fields.get("username"),
            nickname: new_nickname(&fields),
            password: new_password(&fields)?,
        };
        api.write("POST", "teachers", &new).await?;
        nav::take_fragment();
        api.load_new_account().await;
        Ok(())
    };
    let button = Button::new("primary", "check", for_whom(api, T::BecomeTeacher, T::BecomeParent));
    card([Form::new(button, fields, accept).html()])
}
