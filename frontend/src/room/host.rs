//! A room as its host sees it, fit for a projector.

use api::Api;
use live::RoomState;
use platform::i18n::{RoomStrings, T, WordStrings, fill, t};
use platform::nav;
use platform::refresh::{refresh, use_refresh};
use platform::route::RoomRoute;
use shared::api::{RoomGame, RoomRules, RoomSummary};
use shared::live::protocol::FromPlayer;
use ui::form::Form;
use ui::rows::span;
use ui::{Button, group, on, text};
use wordhunter::rooms::{Setup, hardest};
use yew::prelude::*;

use super::context::{Rooms, RoomsProps};
use super::entrance::{back_button, page_with, rules_page};
use super::joining::JoinForm;
use super::poster::Poster;
use super::requests::{self, HostRequest};
use super::{emotes, names, player, rules, seat_sheet, standings};

/// In CSS pixels, as in the style sheet.
const PHONE_WIDTH: i32 = 760;

/// What the host has opened over the room.
#[derive(Clone, Copy, PartialEq)]
enum Overlay {
    None,
    WordRules,
    Lists(RoomGame),
    /// The choices for the next round, which on a phone are far below the results.
    Choices,
    Joining,
    /// The same, opened unasked as the room opens.
    Welcome,
    Seat(u32),
}

#[component]
pub fn Host(&RoomsProps { rooms }: &RoomsProps) -> Html {
    use_refresh();
    let state = rooms.client.state();
    let overlay = use_state(|| first_overlay(&state));
    use_effect(ui::focus::settle);
    use_close_on_back(rooms, &overlay);
    use_effect_with(matches!(*overlay, Overlay::WordRules | Overlay::Lists(_)), |&is_page| {
        is_page.then(nav::scroll_to_top);
    });
    let Some(room) = &state.room else { return Html::default() };
    let show = |it: Overlay| {
        let overlay = overlay.setter();
        on(move || overlay.set(it))
    };
    let close = |label| Button::new("", "", label).back().on(show(Overlay::None));
    let back_to_room = || back_button().on(show(Overlay::None));
    let setter = overlay.setter();
    let online = state
        .players
        .iter()
        .filter(|it| it.online && (it.bot.is_none() || room.rules.game.bots() > 0))
        .count();
    let play = match state.seat {
        Some(_) => on(|| rooms.client.send(&FromPlayer::Leave)),
        None => show(Overlay::Joining),
    };
    // Among friends the host plays too, so that is offered before anything else.
    let is_offered = state.seat.is_none() && room.rules.game != RoomGame::Words && room.rounds == 0;
    let choices = || {
        let lists = |it| show(Overlay::Lists(it));
        let mut rows = rules::choices(rooms.api, room, online, show(Overlay::WordRules), lists);
        rows.extend(
            (!is_offered).then(|| rules::switch(T::PlayToo, state.seat.is_some(), play.clone())),
        );
        rows
    };
    let opened = match *overlay {
        Overlay::Choices => Some(sheet(
            "tall",
            t(T::AnotherRound),
            vec![group("room-controls next-round", choices()), close(T::Done)],
        )),
        Overlay::WordRules => {
            let (rules, done) = (
                RoomRules { game: RoomGame::Words, ..room.rules.clone() },
                Callback::from(move |_| setter.set(Overlay::None)),
            );
            let form = html! { <Setup {rules} code={room.code.clone()} {done} /> };
            return rules_page(back_to_room(), T::ChangeRules, form);
        }
        Overlay::Lists(game) => {
            let done = Callback::from(move |()| setter.set(Overlay::None));
            return page_with(
                back_to_room(),
                if game == RoomGame::Words { T::WordHunter } else { T::WithWords },
                vec![html! { <rules::ListForGame room={room.clone()} {game} {done} /> }],
            );
        }
        Overlay::Joining | Overlay::Welcome if state.seat.is_some() => {
            setter.set(Overlay::None);
            None
        }
        Overlay::Joining | Overlay::Welcome => {
            let heading = if room.rounds == 0 { T::RoomIsOpen } else { T::PlayToo };
            Some(sheet("", t(heading), vec![html! { <JoinForm {rooms} /> }, close(T::OnlyHost)]))
        }
        Overlay::Seat(seat) => state.player(seat).map(|player| {
            let removed = Callback::from(move |()| setter.set(Overlay::None));
            let rows =
                seat_sheet::content(rooms.api, room, player, state.seat == Some(seat), removed);
            sheet("", names::player(player), [rows, vec![close(T::Done)]].concat())
        }),
        Overlay::None => None,
    };

    let setter = overlay.setter();
    let choose = Callback::from(move |seat| setter.set(Overlay::Seat(seat)));
    let main = match state.race_to_play() {
        Some(_) => vec![player::back_to_round(rooms)],
        None => vec![
            standings::panel(&state, Some(&choose)),
            player::own_words(rooms),
            hardest(&state.recap, T::OtherWords, standings::HARDEST..usize::MAX),
        ],
    };
    let offer = is_offered.then(|| Button::new("", "user", T::JoinAsPlayer).on(play.clone()));
    let has_played = !state.is_running() && state.own().is_some_and(|it| it.rank.is_some());
    let outcome = has_played.then(|| group("card padded", [player::outcome(&state)]));
    let coming = state
        .round
        .as_ref()
        .is_some_and(|it| it.over && it.next_in_ms.is_none())
        .then(|| coming(&room.rules, show(Overlay::Choices)));
    let is_alone = !state.is_running() && (1..*room.rules.game.players().start()).contains(&online);
    let rival_wanted = is_alone.then(|| text("notice", t(T::RivalWanted)));
    let next_round = if coming.is_some() {
        "card room-controls next-round in-sheet"
    } else {
        "card room-controls next-round"
    };
    let side = [
        html! { <Poster code={room.code.clone()} /> },
        group(
            "stack hall-start",
            outcome
                .into_iter()
                .chain(offer)
                .chain([main_button(room, &state, show(Overlay::Lists(room.rules.game)))])
                .chain(rival_wanted)
                .chain(coming),
        ),
        group(next_round, choices()),
        controls(rooms, room, &state),
    ];
    let back = Button::new("round", "back", T::Back).to(RoomRoute::Room);
    ui::page::page(
        "hall",
        vec![
            ui::bar(back, T::Room, group("tools", [ui::mute_button(), ui::language_button()])),
            player::notices(&state),
            seat_sheet::claims(rooms.api, &room.code, &state),
            group(
                if state.round.is_some() { "hall-grid under-way" } else { "hall-grid" },
                [group("stack hall-side", side), group("stack", main)],
            ),
            emotes::bubbles(&state),
            opened.unwrap_or_default(),
        ],
    )
}

/// Has Back close whatever the host has opened.
#[hook]
fn use_close_on_back(rooms: &'static Rooms, overlay: &UseStateHandle<Overlay>) {
    let (is_open, setter) =
        (!matches!(**overlay, Overlay::None | Overlay::Welcome), overlay.setter());
    use_effect_with(is_open, move |&is_open| {
        if is_open {
            rooms.close_overlay.replace(Some(Callback::from(move |()| setter.set(Overlay::None))));
            refresh();
        }
        move || {
            if is_open {
                rooms.close_overlay.take();
                refresh();
            }
        }
    });
}

fn sheet(class: &'static str, heading: AttrValue, content: Vec<Html>) -> Html {
    html! {
        <div class={classes!("card", "padded", "hall-sheet", class)} role="dialog" aria-modal="true" aria-label={heading.clone()} tabindex="-1">
            { text("question", heading) }{ content }
        </div>
    }
}

/// What the next round plays.
fn coming(rules: &RoomRules, to_choices: ui::Click) -> Html {
    let change = Button::new("to-choices", "edit", T::Change).on(to_choices);
    group("up-next", [text("blurb", fill(T::ComingNext, &[&names::rules(rules)])), change])
}

/// One who opens a room on a phone means to play, and is asked for a name at once.
fn first_overlay(state: &RoomState) -> Overlay {
    let is_new = state
        .room
        .as_ref()
        .is_some_and(|it| it.rules.game != RoomGame::Words && it.players == 0 && it.rounds == 0);
    let is_phone = gloo::utils::document_element().client_width() < PHONE_WIDTH;
    if is_new && is_phone { Overlay::Welcome } else { Overlay::None }
}

pub fn end_round(code: &str) -> Form {
    HostRequest::new("DELETE", code, "/round")
        .form(Button::new("", "close", T::EndRound))
        .asking(t(T::EndRoundQuestion))
}

fn main_button(room: &RoomSummary, state: &RoomState, choose_list: ui::Click) -> Html {
    let is_running = state.round.as_ref().is_some_and(|it| !it.over || it.next_in_ms.is_some());
    let start = |label| {
        HostRequest::new("POST", &room.code, "/round").form(Button::new("primary", "play", label))
    };
    let form = match room.rounds {
        _ if is_running => end_round(&room.code),
        _ if room.rules.needs_list() && room.rules.list.is_empty() => {
            return Button::new("primary", "list", T::ChooseAnotherList).on(choose_list);
        }
        0 => start(T::StartRound),
        _ => start(T::AnotherRound),
    };
    // A question or a failure that is showing must not outlive what it was about.
    let key = format!(
        "{} {is_running} {} {}",
        room.rounds,
        state.is_connected,
        if is_running { 0 } else { state.players.len() }
    );
    group("", [html! { <div {key}>{ form.html() }</div> }])
}

/// A button that asks, sends a request, and goes back to the entrance.
fn way_out(request: HostRequest, button: Button, question: T) -> Html {
    let leave = async move |api: &Api, _| {
        request.send(api).await?;
        nav::replace(RoomRoute::Room.as_ref());
        Ok(())
    };
    Form::new(button, Vec::new(), leave).asking(t(question)).html()
}

fn controls(rooms: &'static Rooms, room: &RoomSummary, state: &RoomState) -> Html {
    let stored = state.round.as_ref().and_then(|it| it.id.as_ref());
    let has_heir =
        state.players.iter().any(|it| it.online && it.bot.is_none() && Some(it.seat) != state.seat);
    let pass_on = || {
        way_out(
            HostRequest::new("DELETE", &room.code, "/host"),
            Button::new("quiet", "leave", T::LeaveRoom),
            T::PassOnQuestion,
        )
    };
    let rows = [
        state.seat.map(|_| emotes::buttons(rooms)),
        Some(player::replay_link(state)),
        stored.map(|id| requests::download(id, T::DownloadResults, true)),
        Some(rules::switch(
            T::LockRoom,
            room.rules.locked,
            rules::change(rooms.api, room, |it| it.locked ^= true),
        )),
        has_heir.then(pass_on),
        Some(way_out(
            HostRequest::new("DELETE", &room.code, ""),
            Button::new("quiet", "close", T::CloseRoom),
            T::CloseRoomQuestion,
        )),
    ];
    group("card room-controls", rows.map(Option::unwrap_or_default))
}

/// What stays in sight during a match: the code for latecomers, and any claim.
pub fn match_footer(rooms: &'static Rooms, code: &str, state: &RoomState) -> Html {
    let here = state.is_elsewhere.then(|| group("actions", [player::play_here(rooms)]));
    html! { <>{ seat_sheet::claims(rooms.api, code, state) }{ here }<p class="code-line">{ t(T::RoomCode) }{ span("name", code.to_owned()) }</p></> }
}
