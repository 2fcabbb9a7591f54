//! What someone can do with their own account.

use api::Api;
use platform::i18n::{T, fill, t};
use platform::route::{AdminRoute, RoomRoute, Route, SchoolRoute};
use shared::accounts::Role;
use shared::api::{PasswordChange, PlainPassword, ProfileChange, User};
use ui::account::{approval_notice, identity, new_password, new_password_fields, sign_out_form};
use ui::form::{Fields, Form, field, tick};
use ui::{Button, group};
use yew::prelude::*;

pub fn sections(api: &'static Api, user: &User) -> Html {
    let section = |heading, content: Vec<Html>| html! { <section><h2>{ t(heading) }</h2>{ group("card padded", content) }</section> };
    let export = Button::new("", "download", T::ExportMyData).away(&api::url("me/export"));
    if api.visit().is_some_and(|it| it.is_ok_and(|it| it.by_card)) {
        let notice = ui::text("notice", t(T::SignedInByCard));
        return group("sections", [summary(api, user), notice]);
    }
    group(
        "sections",
        [
            summary(api, user),
            section(T::Profile, vec![profile_form(api, user)]),
            section(T::Password, vec![password_form()]),
            section(T::MyData, vec![export, deletion_form(user)]),
        ],
    )
}

fn summary(api: &'static Api, user: &User) -> Html {
    let manage = match user.role {
        Role::Player => {
            Button::new("", "people", ui::account::own_class(api)).to(SchoolRoute::Class)
        }
        Role::Setter => Button::new("primary", "book", T::Manage).to(AdminRoute::Home),
        Role::Teacher | Role::Admin => Html::from_iter([
            Button::new("primary", "people", ui::account::teaching(api)).to(SchoolRoute::Teach),
            Button::new("", "book", T::Manage).to(AdminRoute::Home),
        ]),
    };
    let profile = Button::new("", "user", T::MyProfile).to(Route::Profile);
    let matches = Button::new("", "list", T::PastMatches).to(RoomRoute::Matches);
    let actions = group("actions", [manage, profile, matches, sign_out_form()]);
    group("card padded", [identity(api, user), approval_notice(api), actions])
}

fn profile_form(api: &'static Api, user: &User) -> Html {
    let who_sees = if api.is_family() { T::ShowMyNamesInFamily } else { T::ShowMyNamesOrAlias };
    let alias = user.standing.as_ref().map_or("", |it| &it.alias);
    let fields = vec![
        field("nickname", "nickname", T::Nickname, &user.nickname, None),
        tick("listed", T::ShowMyNames, fill(who_sees, &[alias]), user.listed),
    ];
    let save = async |api: &Api, fields: Fields| {
        let change = ProfileChange {
            nickname: Some(fields.get("nickname")),
            listed: Some(fields.is_ticked("listed")),
        };
        api.write("PATCH", "me", &change).await?;
        api.load_session().await;
        Ok(())
    };
    Form::new(Button::new("", "", T::Save), fields, save).saying(T::Saved).html()
}

fn password_form() -> Html {
    let mut fields = vec![field("current", "current-password", T::CurrentPassword, "", None)];
    fields.extend(new_password_fields(T::NewPassword));
    let change = async |api: &Api, fields: Fields| {
        let change = PasswordChange {
            current_password: fields.get("current"),
            password: new_password(&fields)?,
        };
        api.write("PUT", "me/password", &change).await.map(drop)
    };
    Form::new(Button::new("", "", T::ChangePassword), fields, change)
        .saying(T::PasswordChanged)
        .html()
}

fn deletion_form(user: &User) -> Html {
    let fields = vec![field("current", "current-password", T::Password, "", None)];
    let delete = async |api: &Api, fields: Fields| {
        api.change_over(
            "DELETE",
            "me",
            api::body(&PlainPassword { password: fields.get("current") }),
        )
        .await
    };
    let question = if matches!(user.role, Role::Setter | Role::Teacher) {
        T::DeleteAuthorWarning
    } else {
        T::DeleteAccountWarning
    };
    Form::new(Button::new("danger", "trash", T::DeleteMyAccount), fields, delete)
        .asking(t(question))
        .html()
}
