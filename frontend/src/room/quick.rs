//! Quick match at Blocks or Link: the wait for an opponent, and the rematch.

use live::socket::{Disconnect, SocketEvent};
use live::{RoomState, guest};
use platform::i18n::{RoomStrings, T, WordStrings, fill, t, translate};
use platform::nav;
use platform::refresh::use_refresh;
use platform::route::RoomRoute;
use shared::api::{RoomGame, RoomSummary};
use shared::live::protocol::{FromPlayer, ToPlayer};
use ui::page::game_name;
use ui::{Button, group, on, status, text};
use yew::prelude::*;

use super::context::{Rooms, RoomsProps};
use super::entrance::back_button;
use super::{address, emotes, player, podium, standings};

/// How the wait is going.
#[derive(Clone, PartialEq)]
struct Wait {
    news: AttrValue,
    offers_bot: bool,
}

#[component]
pub fn QuickMatch(&RoomsProps { rooms }: &RoomsProps) -> Html {
    use_refresh();
    let (game, wait) =
        (address::game(), use_state(|| Wait { news: t(T::Searching), offers_bot: false }));
    rooms.client.game(game, false).map(|it| rooms.prepare(it));
    let setter = wait.setter();
    use_effect_with(game, move |game| {
        rooms.queue.listen(Box::new(move |event| {
            let (news, offers_bot) = match event {
                SocketEvent::Message(ToPlayer::Matched { code }) => {
                    return nav::replace(&address::room(&code));
                }
                SocketEvent::Message(ToPlayer::Waiting { paused: true, .. }) => {
                    (t(T::MatchingPaused), true)
                }
                SocketEvent::Message(ToPlayer::Waiting { alone, .. }) => {
                    (t(if alone { T::NobodyElseYet } else { T::Searching }), alone)
                }
                SocketEvent::Message(ToPlayer::Error(reason)) => {
                    (translate(&reason.code, &reason.args, &reason.detail), true)
                }
                SocketEvent::Message(_) => return,
                SocketEvent::Closed(Disconnect::Final(_)) => (t(T::TakenOver), true),
                SocketEvent::Closed(_) => (t(T::Reconnecting), true),
            };
            setter.set(Wait { news, offers_bot });
        }));
        rooms.queue.open(&[("quick", game.name()), ("guest", &guest::secret())]);
        || rooms.queue.close()
    });
    let bot = wait.offers_bot.then(|| {
        Button::new("primary", "bot", T::PlayABot)
            .on(on(move || nav::replace(&RoomRoute::Bot.of_game(game.name()))))
    });
    let rated =
        if rooms.api.user().is_some() { T::RatedBetweenAccounts } else { T::SignInToBeRated };
    let waiting = html! { <div class="outcome" role="status"><h2>{ t(game_name(game)) }</h2>{ text("question", wait.news.clone()) }</div> };
    ui::page::page(
        "quick",
        vec![
            ui::bar(back_button().to(game.name()), T::QuickMatch, Html::default()),
            group(
                "card padded",
                [
                    waiting,
                    status::waiting(),
                    bot.unwrap_or_default(),
                    text("meaning centred", t(rated)),
                ],
            ),
            Button::new("", "trophy", T::Ratings).to(RoomRoute::Ratings.of_game(game.name())),
        ],
    )
}

fn find_another(game: RoomGame) {
    nav::replace(&RoomRoute::Quick.of_game(game.name()));
}

/// For one who stayed away until the match was over and their seat had gone.
pub fn without_a_seat(game: RoomGame) -> Vec<Html> {
    let another =
        Button::new("primary", "versus", T::FindOpponent).on(on(move || find_another(game)));
    let past = Button::new("", "list", T::PastMatches).to(RoomRoute::Matches);
    vec![group("card padded", [text("question", t(T::MatchHasEnded)), another, past])]
}

/// A quick match's room, before its first match and after each.
pub fn between_matches(rooms: &'static Rooms, room: &RoomSummary, state: &RoomState) -> Vec<Html> {
    let (game, is_ready) = (room.rules.game, state.own().is_some_and(|it| it.ready));
    let rival = state.players.iter().find(|it| Some(it.seat) != state.seat && !it.left);
    // One who wants a rematch follows an opponent who has gone back to the queue, so that they meet there.
    if is_ready && rival.is_none() {
        find_another(game);
    }
    if state.round.is_none() {
        return vec![status::waiting()];
    }
    let news = match rival {
        None => Some(t(T::OpponentHasLeft)),
        Some(rival) if !rival.online => Some(format!("{} · {}", rival.name, t(T::Away)).into()),
        Some(rival) if is_ready => Some(fill(T::WaitingForRematch, &[&rival.name])),
        Some(rival) => rival.ready.then(|| t(T::RematchOffered)),
    };
    let rematch = Button { is_disabled: is_ready, ..Button::new("primary", "restart", T::Rematch) }
        .on(on(|| rooms.client.send(&FromPlayer::Ready)));
    let another =
        Button::new(if rival.is_some() { "" } else { "primary" }, "versus", T::FindOpponent).on(
            on(move || {
                rooms.client.send(&FromPlayer::Leave);
                find_another(game);
            }),
        );
    let actions = group("actions", rival.map(|_| rematch).into_iter().chain([another]));
    vec![
        group(
            "card padded",
            [
                player::outcome(state),
                podium::of_room(state),
                group("notices", news.map(|it| text("notice", it))),
                actions,
            ],
        ),
        standings::panel(state, None),
        emotes::buttons(rooms),
        emotes::bubbles(state),
        player::replay_link(state),
    ]
}
