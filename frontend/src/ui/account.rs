//! The parts of signing in that the arcade and `/admin` share.

use shared::accounts::Role;
use shared::api::{Credentials, User};
use yew::prelude::*;

use super::form::{Fields, Form, field};
use super::{Button, group, text};
use crate::client::{self, Failure, Outcome, session};
use crate::i18n::{T, t};

pub fn sign_in_form() -> Html {
    let fields = vec![
        field("username", "username", T::Username, "", None),
        field("password", "current-password", T::Password, "", None),
    ];
    let sign_in = async |fields: Fields| {
        let form =
            Credentials { username: fields.get("username"), password: fields.get("password") };
        client::write("POST", "session", &form).await?;
        session::load_new_account().await;
        Ok(())
    };
    Form::new(Button::new("primary", "", T::SignIn), fields, sign_in).html()
}

/// A username, a nickname, and a password twice.
pub fn new_account_fields() -> Vec<Html> {
    let mut fields = vec![
        field("username", "username", T::Username, "", Some(T::UsernameHint)),
        field("nickname", "nickname", T::Nickname, "", Some(T::NicknameHint)),
    ];
    fields.extend(new_password_fields(T::Password));
    fields
}

/// Left empty, it is the username.
pub fn new_nickname(fields: &Fields) -> String {
    let typed = Some(fields.get("nickname")).filter(|it| !it.trim().is_empty());
    typed.unwrap_or_else(|| fields.get("username"))
}

pub fn new_password_fields(label: T) -> [Html; 2] {
    [
        field("password", "new-password", label, "", Some(T::PasswordHint)),
        field("again", "new-password", T::PasswordAgain, "", None),
    ]
}

pub fn new_password(fields: &Fields) -> Outcome<String> {
    let password = fields.get("password");
    if password == fields.get("again") {
        Ok(password)
    } else {
        Err(Failure::Local(T::PasswordsDiffer))
    }
}

pub fn sign_out_form() -> Html {
    Form::new(Button::new("", "leave", T::SignOut), Vec::new(), async |_| session::sign_out().await)
        .html()
}

pub fn role_name(role: Role) -> T {
    match role {
        Role::Player => T::Player,
        Role::Setter => T::Setter,
        Role::Admin => T::Admin,
    }
}

pub fn avatar(user: &User) -> Html {
    avatar_of(&user.username, &user.nickname)
}

/// The nickname's first character, on a colour that the username picks.
pub fn avatar_of(username: &str, nickname: &str) -> Html {
    let hue = username.bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte)) % 360);
    let initial: String = nickname.chars().take(1).collect();
    html! { <span class="avatar" style={format!("--hue:{hue}")} aria-hidden="true">{ initial }</span> }
}

/// Who someone is, in large.
pub fn identity(user: &User) -> Html {
    let about = format!("{} · {}", user.username, t(role_name(user.role)));
    let names =
        group("names", [text("name", user.nickname.clone().into()), text("blurb", about.into())]);
    group("identity", [avatar(user), names])
}

/// Tells a setter whose words are being held back.
pub fn approval_notice() -> Html {
    let is_on = session::settings().is_some_and(|it| it.approval);
    let is_waiting = session::user()
        .is_some_and(|it| it.role == Role::Setter && it.standing.is_some_and(|it| !it.approved));
    if is_on && is_waiting { text("notice", t(T::AwaitingApproval)) } else { Html::default() }
}
