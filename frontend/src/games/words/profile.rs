//! What anyone may see of an account.

use shared::accounts::Role;
use shared::api::{BattleLine, BattleRecord, Outcome, User};
use yew::prelude::*;

use super::{level, page};
use crate::client::remote::use_remote;
use crate::client::{encode, with_query};
use crate::format::count;
use crate::i18n::{T, t};
use crate::nav;
use crate::ui::account::identity;
use crate::ui::rows::{lines, span};
use crate::ui::{facts, group, status};

const RECENT: u32 = 10;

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
    let record =
        html! { if user.role == Role::Player { <Record username={user.username.clone()} /> } };
    group("stack", [group("card padded", [identity(&user), figures, level::bar(&user)]), record])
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
                <ul class="card items"><li class="item tally">{ figures }</li>{ for items.into_iter().map(battle) }</ul>
            </section>
        }
    })
}

fn battle(line: BattleLine) -> Html {
    let tag = match line.outcome {
        Outcome::Win => span("tag good", t(T::Won)),
        Outcome::Lose => span("tag warm", t(T::Lost)),
        Outcome::Draw => span("tag", t(T::ADraw)),
    };
    let name = span("name", line.opponent_nickname.map_or(t(T::Someone), Into::into));
    html! { <li class="item">{ tag }{ lines([name]) }{ span("name", format!("{} : {}", line.correct, line.opponent_correct)) }</li> }
}
