//! Signing up and in, and one's own account.

mod mine;

use api::Api;
use platform::format::count;
use platform::i18n::{T, fill, t};
use platform::nav;
use platform::route::Route;
use shared::api::{SignUp, Visit};
use ui::account::{
    is_handheld, keep_signed_in, keep_signed_in_box, new_account_fields, new_nickname,
    new_password, sign_in_form,
};
use ui::form::{Fields, Form, picks, tick};
use ui::page::{home_button, page};
use ui::{Button, status};
use wordhunter::progress;
use yew::prelude::*;

pub fn sign_in(api: &'static Api) -> Html {
    frame(api, T::SignIn, &|visit| for_guests(visit, sign_in_card(api, visit)))
}

pub fn sign_up(api: &'static Api) -> Html {
    frame(api, T::SignUp, &|visit| for_guests(visit, sign_up_card(api, visit)))
}

pub fn mine(api: &'static Api) -> Html {
    frame(api, T::MyAccount, &|visit| {
        visit
            .user
            .as_ref()
            .map_or_else(|| sign_in_card(api, visit), |user| mine::sections(api, user))
    })
}

fn frame(api: &'static Api, heading: T, content: &dyn Fn(&Visit) -> Html) -> Html {
    let content = status::loaded(api.visit(), |visit| content(&visit));
    let content = html! { <div key={heading.0}>{ content }</div> };
    page(
        "account",
        vec![ui::bar(home_button(), heading, ui::language_button()), ui::group("", [content])],
    )
}

/// Whoever is signed in, or has just become so, goes back to where they were.
fn for_guests(visit: &Visit, content: Html) -> Html {
    if visit.user.is_some() {
        nav::replace(&nav::return_address());
    }
    content
}

fn sign_in_card(api: &'static Api, visit: &Visit) -> Html {
    let sign_up = visit
        .settings
        .sign_up_open
        .then(|| Button::new("", "plus", T::SignUp).to(other_way(Route::SignUp)));
    card(sign_in_form(api, true), T::ForgotPassword, sign_up.unwrap_or_default())
}

fn sign_up_card(api: &'static Api, visit: &Visit) -> Html {
    let roles = [
        ("player", "gamepad", T::Player, T::PlayerBlurb),
        ("setter", "edit", T::Setter, T::SetterBlurb),
    ];
    let mut fields = vec![picks("role", T::Role, &roles)];
    fields.extend(new_account_fields());
    let stages = progress::stages_on_device();
    let about = fill(T::CarryStagesHint, &[&count(stages), &count(stages + 1)]);
    fields.extend((stages > 0).then(|| tick("stages", T::CarryStages, about, true)));
    fields.push(keep_signed_in_box(api, true));
    let sign_up = async move |api: &Api, fields: Fields| {
        let ([username, role], nickname) =
            (["username", "role"].map(|it| fields.get(it)), new_nickname(&fields));
        let carries = role == "player" && fields.is_ticked("stages");
        let form = SignUp {
            guest_stages: if carries { stages } else { 0 },
            username,
            nickname,
            role,
            password: new_password(&fields)?,
            listed: Some(fields.is_ticked("listed")),
            keep_signed_in: keep_signed_in(&fields),
            handheld: is_handheld(),
        };
        api.write("POST", "accounts", &form).await?;
        carries.then(progress::forget_stages_on_device);
        api.load_new_account().await;
        Ok(())
    };
    let form = match visit.settings.sign_up_open {
        true => Form::new(Button::new("primary", "", T::SignUp), fields, sign_up).html(),
        false => ui::text("question", t(T::SignUpIsClosed)),
    };
    card(form, T::HaveAnAccount, Button::new("", "", T::SignIn).to(other_way(Route::SignIn)))
}

fn other_way(page: Route) -> String {
    if nav::query("then").is_some() { nav::with_return(page) } else { page.as_ref().into() }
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
