//! The dialog for one account.

use shared::accounts::Role;
use shared::api::{PasswordReset, PlainPassword, Removal, Standing, User, UserChange};
use yew::prelude::*;

use super::{overlay, slips, words};
use crate::client::{self, encode, session};
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::nav;
use crate::ui::form::{Fields, Form, field};
use crate::ui::rows::word_count;
use crate::ui::{Button, copy, group, on, text};

fn path(user: &User) -> String {
    format!("users/{}", encode(&user.username))
}

pub fn open(user: &User, standing: &Standing) {
    let is_me = session::user().is_some_and(|me| me.username == user.username);
    let is_other = !standing.built_in && !is_me;
    let approval = || {
        let change = UserChange { approved: Some(!standing.approved), ..UserChange::default() };
        let (icon, label) =
            if standing.approved { ("close", T::Unapprove) } else { ("check", T::Approve) };
        change_form(user, Button::new("", icon, label), change).html()
    };
    let question = fill(T::DeleteUserWarning, &[&user.nickname]);
    let actions = [
        is_other.then(|| reset_password(user)),
        (user.role == Role::Setter).then(approval),
        (user.words > 0).then(|| see_words(user)),
        (user.words > 0 && !is_me).then(|| remove_words(user)),
        is_other.then(|| ban(user, standing)),
        is_other.then(|| overlay::deletion(T::DeleteAccount, question, &path(user), T::Deleted)),
    ];
    let top = if standing.built_in { text("blurb", t(T::BuiltInBlurb)) } else { rename(user) };
    overlay::open(T::Account, vec![top, group("tiles", actions.into_iter().flatten())]);
}

/// A button that makes one change.
pub fn change_form(user: &User, button: Button, change: UserChange) -> Form {
    let path = path(user);
    Form::new(button, Vec::new(), async move |_| overlay::save("PATCH", &path, &change).await)
}

fn rename(user: &User) -> Html {
    let fields = vec![
        field("username", "off", T::Username, &user.username, None),
        field("nickname", "off", T::Nickname, &user.nickname, None),
    ];
    let path = path(user);
    let save = async move |fields: Fields| {
        let [username, nickname] = ["username", "nickname"].map(|it| Some(fields.get(it)));
        overlay::save("PATCH", &path, &UserChange { username, nickname, ..UserChange::default() })
            .await?;
        // It may have been the admin's own name.
        session::load().await;
        Ok(())
    };
    Form::new(Button::new("primary", "", T::Save), fields, save).html()
}

fn reset_password(user: &User) -> Html {
    let (question, user) = (fill(T::ResetWarning, &[&user.nickname]), user.clone());
    let reset = async move |_| {
        let reply =
            client::write("POST", &(path(&user) + "/password"), &PasswordReset { password: None })
                .await?;
        let PlainPassword { password } = client::decode(reply)?;
        let slip = slips::slip(&user.nickname, &user.username, &password, None);
        overlay::open(
            T::NewPassword,
            vec![text("notice", t(T::ShownOnce)), slip, copy::button(T::Copy, password)],
        );
        Ok(())
    };
    Form::new(Button::new("", "key", T::ResetPassword), Vec::new(), reset).asking(question).html()
}

fn ban(user: &User, standing: &Standing) -> Html {
    let change = UserChange { banned: Some(!standing.banned), ..UserChange::default() };
    if standing.banned {
        return change_form(user, Button::new("", "check", T::Unban), change).html();
    }
    change_form(user, Button::new("danger", "ban", T::Ban), change)
        .asking(fill(T::BanWarning, &[&user.nickname]))
        .html()
}

fn see_words(user: &User) -> Html {
    let address = words::address("", &user.username);
    Button::new("", "book", T::SeeWords).on(on(move || {
        overlay::close();
        nav::go(&address);
    }))
}

fn remove_words(user: &User) -> Html {
    let question = fill(T::RemoveWordsWarning, &[&word_count(user.words), &user.nickname]);
    let path = path(user) + "/words";
    let remove = async move |_| {
        let Removal { removed, kept } = client::decode(client::write("DELETE", &path, &()).await?)?;
        overlay::finish(fill(T::WordsRemoved, &[&count(removed), &count(kept)]));
        Ok(())
    };
    Form::new(Button::new("danger", "trash", T::RemoveWords), Vec::new(), remove)
        .asking(question)
        .html()
}
