//! Making the first admin, from the link that a new server prints.

use api::{Api, ApiResult};
use platform::i18n::{AdminStrings, T, t};
use platform::nav;
use platform::route::{AdminRoute, SchoolRoute};
use shared::api::Setup;
use ui::account::{new_account_fields, new_nickname, new_password};
use ui::form::{Fields, Form, picks};
use ui::{Button, group, text};
use yew::prelude::*;

pub fn form(has_admin: bool) -> Html {
    if has_admin || nav::fragment().is_none() {
        let sign_in = Button::new("primary", "", T::SignIn).to(AdminRoute::Home);
        return group("fields", [text("question", t(T::LinkIsSpent)), sign_in]);
    }
    let uses = [
        ("class", "people", T::ForClass, T::ForClassBlurb),
        ("family", "bell", T::ForFamily, T::ForFamilyBlurb),
    ];
    let mut fields = vec![text("blurb", t(T::WelcomeBlurb)), picks("use", T::ServerIsFor, &uses)];
    fields.extend(new_account_fields());
    html! { <><ui::homes::OutOfReach />{ Form::new(Button::new("primary", "", T::BecomeAdmin), fields, submit).html() }</> }
}

async fn submit(api: &Api, fields: Fields) -> ApiResult<()> {
    let form = Setup {
        code: nav::fragment().unwrap_or_default(),
        username: fields.get("username"),
        nickname: new_nickname(&fields),
        password: new_password(&fields)?,
        listed: Some(fields.is_ticked("listed")),
        approval: None,
        family: fields.get("use") == "family",
    };
    api.write("POST", "setup", &form).await?;
    api.load_session().await;
    nav::replace(SchoolRoute::Teach.as_ref());
    Ok(())
}
