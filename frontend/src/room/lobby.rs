//! The page of a room: the way to a seat, the match, or what is shown between matches.

use live::RoomState;
use platform::i18n::{RoomStrings, T, WordStrings, fill, t};
use platform::refresh::use_refresh;
use platform::route::RoomRoute;
use shared::live::protocol::CloseReason;
use ui::{Button, group, on, status, text};
use yew::prelude::*;

use super::context::Rooms;
use super::entrance::subpage;
use super::{arena, host, joining, player, quick};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub rooms: &'static Rooms,
    pub code: String,
}

#[component]
pub fn Lobby(&Props { rooms, ref code }: &Props) -> Html {
    use_refresh();
    let state = rooms.client.state();
    let next =
        state.room.as_ref().and_then(|it| rooms.client.game(it.rules.game, it.rules.with_words));
    next.into_iter().for_each(|game| _ = rooms.prepare(game));
    if let Some(view) = rooms.client.arena() {
        let mut menu = player::match_menu(rooms, !state.is_host);
        menu.extend(state.is_host.then(|| host::end_round(code).html()));
        let footer = state.is_host.then(|| host::match_footer(rooms, code, &state));
        return arena::screen(rooms, view, menu, footer.unwrap_or_default());
    }
    let content = match (&state.room, state.close_reason) {
        (_, Some(reason)) => vec![closed_notice(rooms, code, reason, &state)],
        (None, None) if state.is_blocked => {
            vec![group("card padded", [text("failure", t(T::CannotConnect))])]
        }
        (None, None) => vec![status::loaded(rooms.api.visit(), |_| status::waiting())],
        (Some(_), None) if state.is_host => return html! { <host::Host {rooms} /> },
        (Some(_), None) if state.is_elsewhere => {
            vec![group(
                "card padded",
                [text("question", t(T::SeatedElsewhere)), player::play_here(rooms)],
            )]
        }
        (Some(room), None) if state.seat.is_none() && room.quick => {
            quick::without_a_seat(room.rules.game)
        }
        (Some(room), None) if state.seat.is_none() => {
            vec![group(
                "card padded",
                [player::about(room), html! { <joining::JoinForm {rooms} /> }],
            )]
        }
        (Some(room), None) if room.quick => quick::between_matches(rooms, room, &state),
        (Some(room), None) => player::seated(rooms, room, &state),
    };
    subpage(T::Room, [vec![player::notices(&state)], content].concat())
}

fn closed_notice(
    rooms: &'static Rooms,
    code: &str,
    reason: CloseReason,
    state: &RoomState,
) -> Html {
    let (code, another) =
        (code.to_owned(), Button::new("primary", "people", T::AnotherRoom).to(RoomRoute::Room));
    let (news, way) = match reason {
        CloseReason::NoRoom if state.was_void => (t(T::MatchVoid), another),
        CloseReason::NoRoom if state.room.is_some() => (t(T::RoomClosed), another),
        CloseReason::NoRoom => (fill(T::NoSuchRoom, &[&code]), another),
        CloseReason::Removed => (t(T::YouWereRemoved), another),
        _ => (
            t(T::TakenOver),
            Button::new("primary", "restart", T::BackToRoom)
                .on(on(move || rooms.client.connect(&code))),
        ),
    };
    group("card padded", [text("question", news), way])
}
