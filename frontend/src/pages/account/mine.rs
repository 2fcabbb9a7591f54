//! What someone can do with their own account.

use shared::accounts::Role;
use shared::api::{PasswordChange, PlainPassword, ProfileChange, User};
use yew::prelude::*;

use crate::client::{self, session};
use crate::i18n::{T, t};
use crate::nav;
use crate::ui::account::{
    approval_notice, identity, new_password, new_password_fields, sign_out_form,
};
use crate::ui::form::{Fields, Form, field};
use crate::ui::{Button, group};

pub fn sections(user: &User) -> Html {
    let section = |heading, content: Vec<Html>| html! { <section><h2>{ t(heading) }</h2>{ group("card padded", content) }</section> };
    let export = Button::new("", "download", T::ExportMyData).away(&client::url("me/export"));
    group(
        "sections",
        [
            summary(user),
            section(T::Profile, vec![nickname_form(user)]),
            section(T::Password, vec![password_form()]),
            section(T::MyData, vec![export, deletion_form(user)]),
        ],
    )
}

fn summary(user: &User) -> Html {
    let manage =
        (user.role != Role::Player).then(|| Button::new("primary", "book", T::Manage).to("admin"));
    let profile = Button::new("", "trophy", T::MyProfile).to("profile");
    let actions = group("actions", [manage.unwrap_or_default(), profile, sign_out_form()]);
    group("card padded", [identity(user), approval_notice(), actions])
}

fn nickname_form(user: &User) -> Html {
    let fields = vec![field("nickname", "nickname", T::Nickname, &user.nickname, None)];
    let save = async |fields: Fields| {
        client::write("PATCH", "me", &ProfileChange { nickname: fields.get("nickname") }).await?;
        session::load().await;
        Ok(())
    };
    Form::new(Button::new("", "", T::Save), fields, save).saying(T::Saved).html()
}

fn password_form() -> Html {
    let mut fields = vec![field("current", "current-password", T::CurrentPassword, "", None)];
    fields.extend(new_password_fields(T::NewPassword));
    let change = async |fields: Fields| {
        let change = PasswordChange {
            current_password: fields.get("current"),
            password: new_password(&fields)?,
        };
        client::write("PUT", "me/password", &change).await.map(drop)
    };
    Form::new(Button::new("", "", T::ChangePassword), fields, change)
        .saying(T::PasswordChanged)
        .html()
}

fn deletion_form(user: &User) -> Html {
    let fields = vec![field("current", "current-password", T::Password, "", None)];
    let delete = async |fields: Fields| {
        client::write("DELETE", "me", &PlainPassword { password: fields.get("current") }).await?;
        nav::load("./");
        Ok(())
    };
    let question =
        if user.role == Role::Player { T::DeleteAccountWarning } else { T::DeleteAuthorWarning };
    Form::new(Button::new("danger", "trash", T::DeleteMyAccount), fields, delete)
        .asking(t(question))
        .html()
}
