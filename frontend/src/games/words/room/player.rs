//! A room as a player sees it, between turns at the board.

use shared::api::RoomSummary;
use shared::live::protocol::{Farewell, FromPlayer};
use yew::prelude::*;

use super::super::hunt::Arena;
use super::super::page as framed;
use super::{ENTRANCE, HOSTING, VISIT, Visit, connect, results, send, setup, standings};
use crate::client::{Failure, Outcome, session};
use crate::format::count;
use crate::i18n::{T, fill, t, translate};
use crate::nav;
use crate::ui::form::{Fields, Form, field};
use crate::ui::{Button, group, on, status, text};

pub fn page(code: &str, visit: &Visit) -> Html {
    let content = match (&visit.room, visit.farewell) {
        (_, Some(reason)) => vec![shut_out(code, reason, visit.room.is_some())],
        (None, None) => vec![status::loaded(session::visit(), |_| status::waiting())],
        (Some(_), None) if visit.is_elsewhere => {
            let here =
                Button::new("primary", "play", T::PlayHere).on(on(|| send(&FromPlayer::TakeOver)));
            vec![group("card padded", [text("question", t(T::SeatedElsewhere)), here])]
        }
        (Some(room), None) if visit.seat.is_none() => vec![door(room, visit)],
        (Some(room), None) => seated(room, visit),
    };
    framed(T::Room, ENTRANCE, [vec![hitch(visit)], content].concat())
}

pub fn hitch(visit: &Visit) -> Html {
    let is_lost = visit.room.is_some() && !visit.is_connected && visit.farewell.is_none();
    if is_lost { text("notice", t(T::Reconnecting)) } else { Html::default() }
}

fn shut_out(code: &str, reason: Farewell, was_open: bool) -> Html {
    let (code, another) =
        (code.to_owned(), Button::new("primary", "people", T::AnotherRoom).to(ENTRANCE));
    let (news, way) = match reason {
        Farewell::NoRoom if was_open => (t(T::RoomClosed), another),
        Farewell::NoRoom => (fill(T::NoSuchRoom, &[&code]), another),
        Farewell::Removed => (t(T::YouWereRemoved), another),
        _ => (
            t(T::TakenOver),
            Button::new("primary", "restart", T::BackToRoom).on(on(move || connect(&code))),
        ),
    };
    group("card padded", [text("question", news), way])
}

/// Sends what must not be lost unnoticed.
fn ask(message: &FromPlayer) -> Outcome<()> {
    send(message);
    VISIT.with_borrow(|it| it.is_connected).then_some(()).ok_or(Failure::Local(T::Unreachable))
}

/// Asks for a seat. The refusal, if any, comes over the socket.
pub fn join_form(button: Button, visit: &Visit) -> Html {
    let nickname = session::user().map(|it| it.nickname).unwrap_or_default();
    let refusal = visit.refusal.as_ref().map(|it| {
        html! { <p class="failure" role="alert">{ translate(&it.code, &it.args, &it.detail) }</p> }
    });
    let fields =
        vec![field("name", "nickname", T::YourName, &nickname, None), refusal.unwrap_or_default()];
    let join = async |fields: Fields| {
        ask(&FromPlayer::Join { name: fields.get("name").chars().take(200).collect() })
    };
    Form::new(button, fields, join).html()
}

fn about(room: &RoomSummary) -> Html {
    let rules = format!("{} · {}", room.rules.list, setup::summary(&room.rules));
    html! { <div class="room-about"><h2>{ fill(T::RoomOf, &[&room.host]) }</h2>{ text("blurb", rules.into()) }</div> }
}

fn door(room: &RoomSummary, visit: &Visit) -> Html {
    let hosting = format!("{HOSTING}/{}", room.code);
    let host = visit.is_host.then(|| Button::new("", "people", T::HostThisRoom).to(&hosting));
    let join = join_form(Button::new("primary", "onward", T::Join), visit);
    group("card padded", [about(room), join, host.unwrap_or_default()])
}

/// The way back to the board, for a player who has stepped away from it.
pub fn way_back() -> Html {
    let give_up = Form::new(Button::new("danger", "", T::GiveUpBattle), Vec::new(), async |_| {
        ask(&FromPlayer::GiveUp)
    });
    let back = Button::new("primary", "play", T::BackToRound).on(on(|| Arena::Room.enter()));
    group(
        "card padded",
        [text("question", t(T::RoundGoesOn)), back, give_up.asking(t(T::GiveUpRound)).html()],
    )
}

fn seated(room: &RoomSummary, visit: &Visit) -> Vec<Html> {
    if visit.round_to_play().is_some() {
        return vec![way_back()];
    }
    let leave = Form::new(Button::new("quiet", "leave", T::LeaveRoom), Vec::new(), async |_| {
        ask(&FromPlayer::Leave)?;
        nav::go(ENTRANCE);
        Ok(())
    });
    vec![
        group("card padded", [news(room, visit)]),
        standings::podium(visit),
        results::own(visit),
        standings::stage(visit, None),
        leave.asking(t(T::LeaveRoomQuestion)).html(),
    ]
}

fn news(room: &RoomSummary, visit: &Visit) -> Html {
    let own = visit.own().cloned().unwrap_or_default();
    let (headline, score, next) = match (&visit.round, own.rank) {
        (Some(round), Some(rank)) => {
            let score = fill(T::RoundOver, &[&count(own.correct), &count(round.size)]);
            match round.over {
                true if own.correct == 0 => (
                    fill(T::RoundNumber, &[&count(round.number)]),
                    Some(score),
                    T::WaitingForNextRound,
                ),
                true => (fill(T::Place, &[&count(rank)]), Some(score), T::WaitingForNextRound),
                false => (t(T::AllAnswered), Some(score), T::WaitingForOthers),
            }
        }
        _ => (fill(T::YouAreIn, &[&own.name]), None, T::WaitingForHost),
    };
    let detail = score.map_or_else(|| about(room), |it| text("question", it));
    html! { <div class="outcome" role="status"><h2>{ headline }</h2>{ detail }{ text("blurb", t(next)) }</div> }
}
