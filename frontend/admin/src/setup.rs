//! Making the first admin, from the link that a new server prints.

use api::{Api, ApiResult};
use platform::i18n::{AdminStrings, T, t};
use platform::route::{AdminRoute, SchoolRoute};
use platform::{json, nav};
use shared::api::Setup;
use ui::account::{new_account_fields, new_nickname, new_password};
use ui::form::{Fields, Form, picks};
use ui::homes::OutOfReach;
use ui::{Button, group, text};
use yew::prelude::*;

pub fn form(has_admin: bool) -> Html {
    if has_admin || nav::fragment().is_none() {
        let sign_in = Button::new("primary", "", T::SignIn).to(AdminRoute::Home);
        return group("fields", [text("question", t(T::LinkIsSpent)), sign_in]);
    }
    html! { <FirstAccount /> }
}

#[component]
fn FirstAccount() -> Html {
    let is_family = use_state(|| false);
    let setter = is_family.setter();
    let onchange = move |event: Event| {
        setter.set(json::get(&event.target().into(), "value") == "family");
    };
    let uses = [
        ("class", "people", T::ForClass, T::ForClassBlurb),
        ("family", "user", T::ForFamily, T::ForFamilyBlurb),
    ];
    let mut fields = vec![
        text("blurb", t(T::WelcomeBlurb)),
        html! { <div {onchange}>{ picks("use", T::ServerIsFor, &uses) }</div> },
        html! { if !*is_family { <OutOfReach /> } },
    ];
    fields.extend(new_account_fields());
    Form::new(Button::new("primary", "", T::BecomeAdmin), fields, submit).html()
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
