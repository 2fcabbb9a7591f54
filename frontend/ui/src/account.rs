//! The parts of signing in that the arcade and `/admin` share.

use api::{Api, ApiResult, Failure};
use platform::i18n::{T, t};
use platform::{dom, json};
use shared::accounts::{HANDLE_SIGN, Role};
use shared::api::{Credentials, User};
use yew::prelude::*;

use crate::form::{Fields, Form, field, tick};
use crate::{Button, group, text};

/// Whether this is a phone or a tablet. A classroom's large touch screen does not count.
pub fn is_handheld() -> bool {
    const WIDEST_TABLET: f64 = 1050.0;
    let window = gloo::utils::window();
    let side = |name| json::get(&json::get(&window, "screen"), name).as_f64().unwrap_or(f64::MAX);
    let is_windows = window.navigator().user_agent().is_ok_and(|it| it.contains("Windows NT"));
    dom::matches("(pointer: coarse)")
        && side("width").min(side("height")) < WIDEST_TABLET
        && !is_windows
}

/// The checkbox for staying signed in. `is_for_players` is false on pages for setters and admins.
pub fn keep_signed_in_box(api: &'static Api, is_for_players: bool) -> Html {
    let is_family = api.is_family();
    let is_own_device = is_for_players && is_handheld();
    let about = if is_own_device && !is_family { T::KeepPlayersHint } else { T::KeepSignedInHint };
    tick("keep", T::KeepSignedIn, t(about), is_family || is_own_device)
}

/// `None` if the box was ticked by default and left alone. The server then decides by the role.
pub fn keep_signed_in(fields: &Fields) -> Option<bool> {
    let is_ticked = fields.is_ticked("keep");
    (!is_ticked || fields.was_pressed("keep")).then_some(is_ticked)
}

pub fn sign_in_form(api: &'static Api, is_for_players: bool) -> Html {
    let fields = vec![
        field("username", "username", T::Username, "", None),
        field("password", "current-password", T::Password, "", None),
        keep_signed_in_box(api, is_for_players),
    ];
    let sign_in = async |api: &Api, fields: Fields| {
        let form = Credentials {
            username: fields.get("username"),
            password: fields.get("password"),
            keep_signed_in: keep_signed_in(&fields),
            handheld: is_handheld(),
        };
        api.write("POST", "session", &form).await?;
        api.load_new_account().await;
        Ok(())
    };
    Form::new(Button::new("primary", "", T::SignIn), fields, sign_in).html()
}

/// A username, a nickname, whether those may be shown, and a password twice.
pub fn new_account_fields() -> Vec<Html> {
    let mut fields = vec![
        field("username", "username", T::Username, "", Some(T::UsernameHint)),
        field("nickname", "nickname", T::Nickname, "", Some(T::NicknameHint)),
        tick("listed", T::ShowMyNames, t(T::ShowMyNamesHint), true),
    ];
    fields.extend(new_password_fields(T::Password));
    fields
}

/// The nickname that was typed, or the username if it was left empty.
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

pub fn new_password(fields: &Fields) -> ApiResult<String> {
    let password = fields.get("password");
    if password == fields.get("again") {
        Ok(password)
    } else {
        Err(Failure::Local(T::PasswordsDiffer))
    }
}

pub fn sign_out_form() -> Html {
    Form::new(Button::new("", "leave", T::SignOut), Vec::new(), async |api, _| api.sign_out().await)
        .html()
}

pub fn role_name(api: &'static Api, role: Role) -> T {
    match role {
        Role::Player => T::Player,
        Role::Setter => T::Setter,
        Role::Teacher if api.is_family() => T::Parent,
        Role::Teacher => T::Teacher,
        Role::Admin => T::Admin,
    }
}

/// What `/class` is called.
pub fn own_class(api: &'static Api) -> T {
    if api.is_family() { T::MyHomework } else { T::MyClass }
}

/// What `/teach` is called.
pub fn teaching(api: &'static Api) -> T {
    if api.is_family() { T::MyFamily } else { T::MyClasses }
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

/// `None` for the numeric handle that other people see in place of an unlisted account's username.
pub fn real_username(username: &str) -> Option<&str> {
    Some(username).filter(|it| !it.starts_with(HANDLE_SIGN))
}

/// The username to show beside a nickname, unless it would say the same.
pub fn second_name<'a>(username: &'a str, nickname: &str) -> Option<&'a str> {
    real_username(username).filter(|&it| it != nickname)
}

/// A large avatar with the account's names and role.
pub fn identity(api: &'static Api, user: &User) -> Html {
    let username = second_name(&user.username, &user.nickname).map(|it| format!("{it} · "));
    let about = username.unwrap_or_default() + &t(role_name(api, user.role));
    let names =
        group("names", [text("name", user.nickname.clone().into()), text("blurb", about.into())]);
    group("identity", [avatar(user), names])
}

/// Tells a setter that their words stay hidden until an admin approves the account.
pub fn approval_notice(api: &'static Api) -> Html {
    let is_on = api.settings().is_some_and(|it| it.approval);
    let is_waiting = api
        .user()
        .is_some_and(|it| it.role == Role::Setter && it.standing.is_some_and(|it| !it.approved));
    if is_on && is_waiting { text("notice", t(T::AwaitingApproval)) } else { Html::default() }
}
