//! Making the first admin, from the link that a new server prints.

use shared::api::Setup;
use yew::prelude::*;

use crate::client::{self, session};
use crate::i18n::{T, t};
use crate::nav;
use crate::ui::account::{new_account_fields, new_nickname, new_password};
use crate::ui::form::{Fields, Form, picks};
use crate::ui::{Button, group, text};

pub fn form(has_admin: bool) -> Html {
    if has_admin || nav::fragment().is_none() {
        let sign_in = Button::new("primary", "", T::SignIn).to("admin");
        return group("fields", [text("question", t(T::LinkIsSpent)), sign_in]);
    }
    let uses = [
        ("family", "bell", T::ForFamily, T::ForFamilyBlurb),
        ("class", "people", T::ForClass, T::ForClassBlurb),
    ];
    let mut fields = vec![text("blurb", t(T::WelcomeBlurb)), picks("use", T::Approval, &uses)];
    fields.extend(new_account_fields());
    Form::new(Button::new("primary", "", T::BecomeAdmin), fields, submit).html()
}

async fn submit(fields: Fields) -> client::Outcome<()> {
    let form = Setup {
        code: nav::fragment().unwrap_or_default(),
        username: fields.get("username"),
        nickname: new_nickname(&fields),
        password: new_password(&fields)?,
        approval: fields.get("use") == "class",
    };
    client::write("POST", "setup", &form).await?;
    session::load().await;
    nav::replace("admin/import");
    Ok(())
}
