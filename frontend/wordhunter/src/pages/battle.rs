//! The page around a battle, and the one that stands in while the player is somewhere else.

use platform::i18n::{T, WordStrings, fill, t, translate};
use platform::route::WordsRoute;
use shared::accounts::Role;
use shared::live::protocol::{CloseReason, FromPlayer};
use ui::form::Form;
use ui::{Button, group, on, status, text};
use yew::prelude::*;

use super::{battle_report, profile};
use crate::context::WordHunter;
use crate::level;
use crate::races::RaceKind;
use crate::races::battle::{BattleState, Status};
use crate::widgets::{self, invitation};

pub fn page(game: &'static WordHunter) -> Html {
    let content = status::loaded(game.api.visit(), |visit| match visit.user {
        Some(user) if user.role == Role::Player => {
            let state = game.live.battle.state();
            let words = state.report.as_ref().map(|(it, _)| battle_report::words(it));
            let record = html! { <profile::Record username={user.username.clone()} /> };
            group(
                "stack",
                [
                    group(
                        "card padded arena",
                        main_card(game, &state).into_iter().chain([level::bar(&user)]),
                    ),
                    words.unwrap_or_default(),
                    record,
                ],
            )
        }
        Some(_) => text("notice", t(T::PlayersOnly)),
        None => group("card padded", [invitation(game.api, T::PlayersOnly)]),
    });
    widgets::page(T::Battle, WordsRoute::Lobby, vec![content])
}

fn main_card(game: &'static WordHunter, state: &BattleState) -> Vec<Html> {
    if let Status::Battle(battle) = &state.status {
        if !battle.goes_on() {
            let name = battle.opponent.as_ref().map_or(t(T::Bot), |it| it.nickname.clone().into());
            let news = battle
                .opponent_news()
                .map(|it| text("notice", format!("{name} · {}", t(it)).into()));
            return vec![
                if battle.has_given_up { text("blurb", t(T::YouGaveUp)) } else { Html::default() },
                text("question", fill(T::WaitingFor, &[&name])),
                news.unwrap_or_default(),
                status::waiting(),
            ];
        }
        let give_up =
            Form::new(Button::new("danger", "", T::GiveUpBattle), Vec::new(), async move |_, _| {
                game.live.battle.socket.send(&FromPlayer::GiveUp);
                Ok(())
            });
        let back = Button::new("primary", "play", T::BackToBattle)
            .on(on(|| game.hunt.enter_race(RaceKind::Battle)));
        return vec![
            text("question", t(T::BattleGoesOn)),
            back,
            give_up.asking(t(T::GiveUpWarning)).html(),
        ];
    }
    if state.is_blocked {
        return vec![text("failure", t(T::CannotConnect))];
    }
    let find = |class| {
        Button::new(class, "versus", T::FindOpponent)
            .on(on(|| game.hunt.request_battle(FromPlayer::Queue)))
    };
    let mut parts = Vec::from_iter(state.was_void.then(|| text("notice", t(T::BattleVoid))));
    match &state.report {
        None => parts.extend([text("blurb", t(T::BattleRules)), find("primary")]),
        Some((last, new_level)) => {
            let request = if last.bot { FromPlayer::Bot } else { FromPlayer::Rematch };
            let again = Button::new("primary", "restart", T::Rematch)
                .on(on(move || game.hunt.request_battle(request.clone())));
            parts.push(battle_report::headline(last, *new_level));
            parts.extend(state.is_rematch_offered.then(|| text("notice", t(T::RematchOffered))));
            parts.extend(
                state
                    .rematch_opponent()
                    .map(|name| text("notice", fill(T::WaitingForRematch, &[name]))),
            );
            if state.has_opponent_left {
                parts.extend([text("notice", t(T::OpponentHasLeft)), find("primary")]);
            } else {
                parts.push(group("actions", [again, find("")]));
            }
        }
    }
    parts.extend(
        state.refusal.iter().map(|it| text("failure", translate(&it.code, &it.args, &it.detail))),
    );
    parts
}

/// What shows in place of every page, while the player is online somewhere else or disconnected.
pub fn playing_elsewhere(game: &'static WordHunter) -> Option<Html> {
    let reason = match game.live.battle.state().status {
        Status::Elsewhere => T::OnlineElsewhere,
        Status::Closed(CloseReason::Displaced) => T::TakenOver,
        Status::Closed(_) => T::Disconnected,
        _ => return None,
    };
    let card = group(
        "card padded",
        [
            text("question", t(reason)),
            Button::new("primary", "play", T::PlayHere).on(on(|| game.live.battle.play_here())),
        ],
    );
    Some(ui::page::page(
        "account",
        vec![ui::bar(ui::page::home_button(), T::WordHunter, Html::default()), card],
    ))
}
