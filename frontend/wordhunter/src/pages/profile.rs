//! What anyone may see of an account.

use api::remote::use_remote;
use api::{Api, use_api};
use platform::format::count;
use platform::i18n::{T, WordStrings, t};
use platform::nav;
use platform::route::WordsRoute;
use platform::url::{encode, with_query};
use shared::accounts::Role;
use shared::api::{BattleLine, BattleRecord, Outcome, User};
use ui::account::identity;
use ui::rows::{lines, span};
use ui::{facts, group, status};
use yew::prelude::*;

use crate::level;
use crate::widgets::page;

const RECENT: u32 = 10;

pub fn address(user: &User) -> String {
    with_query(WordsRoute::Profile.as_ref(), &[("user", &user.username)])
}

#[component]
pub fn Profile() -> Html {
    let api = use_api();
    let user = use_remote(format!("users/{}", encode(&nav::query("user").unwrap_or_default())))
        .get::<User>();
    page(T::Profile, WordsRoute::Rankings, vec![status::loaded(user, |it| card(api, it))])
}

fn card(api: &'static Api, user: User) -> Html {
    let (label, number) = if user.role == Role::Player {
        (T::StagesPassed, user.stages)
    } else {
        (T::WordsAdded, user.words)
    };
    let figures =
        facts(&[(T::Level, count(user.level)), (T::Xp, count(user.xp)), (label, count(number))]);
    let record =
        html! { if user.role == Role::Player { <Record username={user.username.clone()} /> } };
    group(
        "stack",
        [group("card padded", [identity(api, &user), figures, level::bar(&user)]), record],
    )
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub username: String,
}

/// A player's wins, losses and draws, over their latest battles.
#[component]
pub fn Record(Props { username }: &Props) -> Html {
    let record = use_remote(format!("users/{}/battles?limit={RECENT}", encode(username)));
    status::loaded(record.get(), |BattleRecord { wins, losses, draws, items, .. }| {
        let figures =
            facts(&[(T::Wins, count(wins)), (T::Losses, count(losses)), (T::Draws, count(draws))]);
        html! {
            <section class="titled" aria-label={t(T::RecentBattles)}>
                <h2>{ t(T::RecentBattles) }</h2>
                <ul class="card items"><li class="item tally">{ figures }</li>{ for items.into_iter().map(battle_row) }</ul>
            </section>
        }
    })
}

fn battle_row(battle: BattleLine) -> Html {
    let tag = match battle.outcome {
        Outcome::Win => span("tag good", t(T::Won)),
        Outcome::Lose => span("tag warm", t(T::Lost)),
        Outcome::Draw => span("tag", t(T::ADraw)),
    };
    let name = span("name", battle.opponent_nickname.map_or(t(T::Someone), Into::into));
    html! { <li class="item">{ tag }{ lines([name]) }{ span("name", format!("{} : {}", battle.correct, battle.opponent_correct)) }</li> }
}
