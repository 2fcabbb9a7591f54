//! Signing up and in, and one's own account.

mod mine;

use shared::api::{SignUp, Visit};
use yew::prelude::*;

use super::{home_button, page};
use crate::client::{self, session};
use crate::i18n::{T, t};
use crate::nav;
use crate::ui::account::{new_account_fields, new_nickname, new_password, sign_in_form};
use crate::ui::form::{Fields, Form, picks};
use crate::ui::{self, Button, status};

pub fn sign_in() -> Html {
    frame(T::SignIn, |visit| for_guests(visit, sign_in_card))
}

pub fn sign_up() -> Html {
    frame(T::SignUp, |visit| for_guests(visit, sign_up_card))
}

pub fn mine() -> Html {
    frame(T::MyAccount, |visit| {
        visit.user.as_ref().map_or_else(|| sign_in_card(visit), mine::sections)
    })
}

fn frame(heading: T, content: fn(&Visit) -> Html) -> Html {
    let content = status::loaded(session::visit(), |visit| content(&visit));
    let content = html! { <div key={heading.0}>{ content }</div> };
    page(
        "account",
        vec![ui::bar(home_button(), heading, ui::language_button()), ui::group("", [content])],
    )
}

/// Whoever is signed in, or has just become so, goes back to where they were.
fn for_guests(visit: &Visit, content: fn(&Visit) -> Html) -> Html {
    if visit.user.is_some() {
        nav::replace(&nav::return_address());
    }
    content(visit)
}

fn sign_in_card(visit: &Visit) -> Html {
    let sign_up = visit
        .settings
        .sign_up_open
        .then(|| Button::new("", "plus", T::SignUp).to(&other_way("signup")));
    card(sign_in_form(), T::ForgotPassword, sign_up.unwrap_or_default())
}

fn sign_up_card(visit: &Visit) -> Html {
    let roles = [
        ("player", "gamepad", T::Player, T::PlayerBlurb),
        ("setter", "edit", T::Setter, T::SetterBlurb),
    ];
    let mut fields = vec![picks("role", T::Role, &roles)];
    fields.extend(new_account_fields());
    let sign_up = async |fields: Fields| {
        let ([username, role], nickname) =
            (["username", "role"].map(|it| fields.get(it)), new_nickname(&fields));
        let form = SignUp { username, nickname, role, password: new_password(&fields)? };
        client::write("POST", "accounts", &form).await?;
        session::load_new_account().await;
        Ok(())
    };
    let form = match visit.settings.sign_up_open {
        true => Form::new(Button::new("primary", "", T::SignUp), fields, sign_up).html(),
        false => ui::text("question", t(T::SignUpIsClosed)),
    };
    card(form, T::HaveAnAccount, Button::new("", "", T::SignIn).to(&other_way("signin")))
}

fn other_way(page: &str) -> String {
    if nav::query("then").is_some() { nav::with_return(page) } else { page.into() }
}

fn card(form: Html, aside: T, other_way: Html) -> Html {
    ui::group(
        "sections",
        [
            ui::group("card padded", [form]),
            ui::group("aside", [ui::text("blurb", t(aside)), other_way]),
        ],
    )
}
