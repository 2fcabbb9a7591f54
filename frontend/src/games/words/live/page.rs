//! The page around a battle, and the one that stands in while the player is somewhere else.

use shared::accounts::Role;
use shared::live::protocol::{Farewell, FromPlayer};
use yew::prelude::*;

use super::super::hunt::Arena;
use super::super::{level, lobby, page, profile};
use super::{Live, Status, current, play_here, report, seek, send};
use crate::client::session;
use crate::i18n::{T, t, translate};
use crate::pages;
use crate::ui::form::Form;
use crate::ui::{self, Button, group, on, status, text};

pub fn battle() -> Html {
    let content = status::loaded(session::visit(), |visit| match visit.user {
        Some(user) if user.role == Role::Player => {
            let live = current();
            let words = live.report.as_ref().map(|(it, _)| report::words(it));
            let record = html! { <profile::Record username={user.username.clone()} /> };
            group(
                "stack",
                [
                    group("card padded arena", top(&live).into_iter().chain([level::bar(&user)])),
                    words.unwrap_or_default(),
                    record,
                ],
            )
        }
        Some(_) => text("notice", t(T::PlayersOnly)),
        None => group("card padded", [lobby::invitation(T::PlayersOnly)]),
    });
    page(T::Battle, "words", vec![content])
}

fn top(live: &Live) -> Vec<Html> {
    if let Status::Battle(_) = live.status {
        let give_up =
            Form::new(Button::new("danger", "", T::GiveUpBattle), Vec::new(), async |_| {
                send(&FromPlayer::GiveUp);
                Ok(())
            });
        let back = Button::new("primary", "play", T::BackToBattle).on(on(|| Arena::Battle.enter()));
        return vec![
            text("question", t(T::BattleGoesOn)),
            back,
            give_up.asking(t(T::GiveUpWarning)).html(),
        ];
    }
    let find =
        |class| Button::new(class, "versus", T::FindOpponent).on(on(|| seek(FromPlayer::Queue)));
    let mut parts = Vec::from_iter(live.was_void.then(|| text("notice", t(T::BattleVoid))));
    match &live.report {
        None => parts.extend([text("blurb", t(T::BattleRules)), find("primary")]),
        Some((last, new_level)) => {
            let wish = if last.bot { FromPlayer::Bot } else { FromPlayer::Rematch };
            let again =
                Button::new("primary", "restart", T::Rematch).on(on(move || seek(wish.clone())));
            parts.push(report::headline(last, *new_level));
            parts.extend(live.is_rematch_offered.then(|| text("notice", t(T::RematchOffered))));
            parts.push(group("actions", [again, find("")]));
        }
    }
    parts.extend(
        live.refusal.iter().map(|it| text("failure", translate(&it.code, &it.args, &it.detail))),
    );
    parts
}

/// What shows in place of every page, while the player's place is not here.
pub fn elsewhere() -> Option<Html> {
    let reason = match current().status {
        Status::Elsewhere => T::OnlineElsewhere,
        Status::Dismissed(Farewell::Displaced) => T::TakenOver,
        Status::Dismissed(_) => T::Disconnected,
        _ => return None,
    };
    let card = group(
        "card padded",
        [
            text("question", t(reason)),
            Button::new("primary", "play", T::PlayHere).on(on(play_here)),
        ],
    );
    Some(pages::page(
        "account",
        vec![ui::bar(pages::home_button(), T::WordHunter, Html::default()), card],
    ))
}
