//! The dialog for one account.

use api::Api;
use platform::format::count;
use platform::i18n::{AdminStrings, T, fill, t};
use platform::nav;
use platform::url::encode;
use shared::accounts::Role;
use shared::api::{PasswordReset, PlainPassword, Removal, Standing, User, UserChange};
use ui::account::role_name;
use ui::form::{Fields, Form, field, tick};
use ui::{Button, copy, group, on, text};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::dialog_forms::save_and_close;
use crate::links::words_address;
use crate::slips;
use crate::state::Admin;

fn path(user: &User) -> String {
    format!("users/{}", encode(&user.username))
}

pub fn open(admin: &'static Admin, user: &User) {
    let Some(standing) = &user.standing else { return };
    let is_me = admin.api.user().is_some_and(|me| me.username == user.username);
    // The built-in account and the admin's own cannot be reset, banned or deleted here.
    let is_unprotected = !standing.built_in && !is_me;
    let approval = || {
        let change = UserChange { approved: Some(!standing.approved), ..UserChange::default() };
        let (icon, label) =
            if standing.approved { ("close", T::Unapprove) } else { ("check", T::Approve) };
        change_form(admin, user, Button::new("", icon, label), change).html()
    };
    let has_written = user.words > 0 || user.role == Role::Setter;
    let actions = [
        is_unprotected.then(|| reset_password(admin, user)),
        (user.role == Role::Setter).then(approval),
        (user.words > 0).then(|| see_words(admin, user)),
        (has_written && !is_me).then(|| remove_words(admin, user)),
        is_unprotected.then(|| ban(admin, user, standing)),
        is_unprotected.then(|| delete(admin, user)),
    ];
    let top = if standing.built_in {
        text("blurb", t(T::BuiltInBlurb))
    } else {
        details(admin, user, standing, is_me)
    };
    admin.overlay.open(T::Account, vec![top, group("tiles", actions.into_iter().flatten())]);
}

/// A button that sends `change` for this account.
pub fn change_form(admin: &'static Admin, user: &User, button: Button, change: UserChange) -> Form {
    let path = path(user);
    Form::new(button, Vec::new(), async move |_, _| save_and_close(admin, &path, &change).await)
}

fn details(admin: &'static Admin, user: &User, standing: &Standing, is_me: bool) -> Html {
    let role = |role: Role| {
        html! { <option value={role.name()} ~defaultSelected={JsValue::from(role == user.role)}>{ t(role_name(admin.api, role)) }</option> }
    };
    let roles = [Role::Player, Role::Setter, Role::Teacher, Role::Admin].map(role);
    let fields = vec![
        field("username", "off", T::Username, &user.username, None),
        field("nickname", "off", T::Nickname, &user.nickname, None),
        html! { <label class="select" hidden={is_me}><span>{ t(T::Role) }</span><select name="role">{ for roles }</select></label> },
        tick(
            "listed",
            T::ShowTheirNames,
            fill(T::ShowTheirNamesOrAlias, &[&standing.alias]),
            user.listed,
        ),
    ];
    let path = path(user);
    let save = async move |api: &Api, fields: Fields| {
        let [username, nickname] = ["username", "nickname"].map(|it| Some(fields.get(it)));
        let (role, listed) = (fields.get("role").parse().ok(), Some(fields.is_ticked("listed")));
        save_and_close(
            admin,
            &path,
            &UserChange { username, nickname, role, listed, ..UserChange::default() },
        )
        .await?;
        // The admin may have renamed their own account.
        api.load_session().await;
        Ok(())
    };
    Form::new(Button::new("primary", "", T::Save), fields, save).html()
}

fn reset_password(admin: &'static Admin, user: &User) -> Html {
    let (question, user) = (fill(T::ResetWarning, &[&user.nickname]), user.clone());
    let reset = async move |api: &Api, _| {
        let reply = api
            .write("POST", &(path(&user) + "/password"), &PasswordReset { password: None })
            .await?;
        let PlainPassword { password } = api::decode(reply)?;
        let slip = slips::slip(&user.nickname, &user.username, &password, None);
        admin.overlay.open(
            T::NewPassword,
            vec![text("notice", t(T::ShownOnce)), slip, copy::button(T::Copy, password)],
        );
        Ok(())
    };
    Form::new(Button::new("", "key", T::ResetPassword), Vec::new(), reset).asking(question).html()
}

fn ban(admin: &'static Admin, user: &User, standing: &Standing) -> Html {
    let change = UserChange { banned: Some(!standing.banned), ..UserChange::default() };
    if standing.banned {
        return change_form(admin, user, Button::new("", "check", T::Unban), change).html();
    }
    change_form(admin, user, Button::new("danger", "ban", T::Ban), change)
        .asking(fill(T::BanWarning, &[&user.nickname]))
        .html()
}

fn see_words(admin: &'static Admin, user: &User) -> Html {
    let address = words_address("", &user.username);
    Button::new("", "book", T::SeeWords).on(on(move || {
        admin.overlay.close();
        nav::go(&address);
    }))
}

fn remove_words(admin: &'static Admin, user: &User) -> Html {
    let question = fill(T::RemoveWordsWarning, &[&user.nickname]);
    let path = path(user) + "/words";
    let remove = async move |api: &Api, _| {
        let Removal { removed, kept, lists } = api::decode(api.write("DELETE", &path, &()).await?)?;
        admin.overlay.close_with_toast(fill(
            T::WordsRemoved,
            &[&count(removed), &count(kept), &count(lists)],
        ));
        Ok(())
    };
    Form::new(Button::new("danger", "trash", T::RemoveWords), Vec::new(), remove)
        .asking(question)
        .html()
}

fn delete(admin: &'static Admin, user: &User) -> Html {
    let has_written = user.words > 0 || user.role != Role::Player;
    let keep = has_written.then(|| {
        tick("keep", T::KeepTheirWords, t(T::KeepTheirWordsHint), user.role == Role::Admin)
    });
    let path = path(user);
    let delete = async move |api: &Api, fields: Fields| {
        api.write("DELETE", &format!("{path}?keep_words={}", fields.is_ticked("keep")), &())
            .await?;
        admin.overlay.close_with_toast(t(T::Deleted));
        Ok(())
    };
    Form::new(Button::new("danger", "trash", T::DeleteAccount), keep.into_iter().collect(), delete)
        .asking(fill(T::DeleteUserWarning, &[&user.nickname]))
        .html()
}
