//! What anyone may see of an account.

use shared::accounts::Role;
use shared::api::User;
use yew::prelude::*;

use super::{level, page};
use crate::client::remote::use_remote;
use crate::client::{encode, with_query};
use crate::i18n::T;
use crate::nav;
use crate::ui::account::identity;
use crate::ui::format::count;
use crate::ui::{facts, group, status};

pub fn address(user: &User) -> String {
    with_query("words/profile", &[("user", &user.username)])
}

#[component]
pub fn Profile() -> Html {
    let user = use_remote(format!("users/{}", encode(&nav::query("user").unwrap_or_default())))
        .get::<User>();
    page(T::Profile, "words/rankings", vec![status::loaded(user, card)])
}

fn card(user: User) -> Html {
    let (deed, number) = if user.role == Role::Player {
        (T::StagesPassed, user.stages)
    } else {
        (T::WordsAdded, user.words)
    };
    let figures =
        facts(&[(T::Level, count(user.level)), (T::Xp, count(user.xp)), (deed, count(number))]);
    group("card padded", [identity(&user), figures, level::bar(&user)])
}
