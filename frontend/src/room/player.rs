//! A room as a player sees it, between turns.

use live::RoomState;
use platform::format::count;
use platform::i18n::{RoomStrings, T, WordStrings, fill, t, translate};
use platform::nav;
use platform::route::RoomRoute;
use shared::api::{RoomGame, RoomSummary};
use shared::live::protocol::FromPlayer;
use shared::message::Code;
use ui::form::Form;
use ui::{Button, group, on, text};
use wordhunter::rooms::own_answers;
use yew::prelude::*;

use super::context::Rooms;
use super::requests::send_or_fail;
use super::{address, emotes, names, podium, standings};

/// What has gone wrong with the connection or the server.
pub fn notices(state: &RoomState) -> Html {
    let is_open = state.room.is_some() && state.close_reason.is_none();
    let lost = (is_open && !state.is_connected)
        .then(|| t(if state.was_void { T::MatchVoid } else { T::Reconnecting }));
    let mishaps = [Code::MatchNotStored, Code::RoundLost].map(Code::name);
    let mishap = state.refusal.as_ref().filter(|it| mishaps.contains(&it.code.as_str()));
    let notices = [
        lost,
        state.is_new_host.then(|| t(T::YouAreTheHost)),
        mishap.map(|it| translate(&it.code, &it.args, &it.detail)),
    ];
    group("notices", notices.into_iter().flatten().map(|it| text("notice", it)))
}

pub fn about(room: &RoomSummary) -> Html {
    let host =
        (!room.host.is_empty()).then(|| html! { <h2>{ fill(T::RoomOf, &[&room.host]) }</h2> });
    group("room-about", host.into_iter().chain([text("blurb", names::rules(&room.rules).into())]))
}

fn give_up(rooms: &'static Rooms, question: T) -> Html {
    let give_up = async move |_, _| {
        rooms.client.show_menu(false);
        send_or_fail(rooms, &FromPlayer::GiveUp)
    };
    Form::new(Button::new("danger", "", T::GiveUpBattle), Vec::new(), give_up)
        .asking(t(question))
        .html()
}

/// The way back to the board, for a player who has stepped away from a word race.
pub fn back_to_round(rooms: &'static Rooms) -> Html {
    let back = Button::new("primary", "play", T::BackToRound).on(on(|| rooms.words.open()));
    group(
        "card padded",
        [text("question", t(T::RoundGoesOn)), back, give_up(rooms, T::GiveUpRound)],
    )
}

/// Takes the player's seat from their other tab.
pub fn play_here(rooms: &'static Rooms) -> Html {
    Button::new("primary", "play", T::PlayHere).on(on(|| rooms.client.send(&FromPlayer::TakeOver)))
}

/// What a player can do from the menu of a match.
pub fn match_menu(rooms: &'static Rooms, may_leave: bool) -> Vec<Html> {
    let is_playing = rooms.client.state().round.as_ref().is_some_and(|it| it.playing);
    let way_out = if is_playing {
        Some(give_up(rooms, T::GiveUpMatch))
    } else {
        may_leave.then(|| leave(rooms))
    };
    vec![text("blurb", t(T::RoundGoesOn)), way_out.unwrap_or_default()]
}

fn leave(rooms: &'static Rooms) -> Html {
    let leave = async move |_, _| {
        send_or_fail(rooms, &FromPlayer::Leave)?;
        nav::go(RoomRoute::Room.as_ref());
        Ok(())
    };
    Form::new(Button::new("quiet", "leave", T::LeaveRoom), Vec::new(), leave)
        .asking(t(T::LeaveRoomQuestion))
        .html()
}

/// The way to the replay of the last round, for those who may see it.
pub fn replay_link(state: &RoomState) -> Html {
    let may_watch = state.is_host || state.own().is_some_and(|it| it.rank.is_some());
    let id = state
        .round
        .as_ref()
        .filter(|it| it.game != RoomGame::Words && may_watch)
        .and_then(|it| it.id.as_ref());
    // In a tab of its own, so that the player keeps their place in the room.
    let link = |id: &String| html! { <a class="button" href={address::finished_match(id)} target="_blank">{ ui::icon("play") }<span>{ t(T::Replay) }</span></a> };
    id.map(link).unwrap_or_default()
}

pub fn seated(rooms: &'static Rooms, room: &RoomSummary, state: &RoomState) -> Vec<Html> {
    if state.race_to_play().is_some() {
        return vec![back_to_round(rooms)];
    }
    let next = match &state.round {
        None => T::WaitingForHost,
        Some(round) if round.next_in_ms.is_some() => T::DuelGoesOn,
        Some(round) if round.over => T::WaitingForNextRound,
        Some(_) => T::WaitingForOthers,
    };
    let about = if state.round.is_some() { Html::default() } else { about(room) };
    // Between two players, the headline and the standings tell who won.
    let has_podium = state.players.len() > 2 || state.players.iter().any(|it| it.scoreless);
    let coming = match next {
        T::WaitingForNextRound => {
            text("blurb centred", fill(T::ComingNext, &[&names::rules(&room.rules)]))
        }
        _ => Html::default(),
    };
    vec![
        group("card padded", [outcome(state), about, text("blurb centred", t(next)), coming]),
        if has_podium { podium::of_room(state) } else { group("", []) },
        own_answers(state),
        own_words(rooms),
        standings::panel(state, None),
        emotes::buttons(rooms),
        emotes::bubbles(state),
        group("actions", [replay_link(state), leave(rooms)]),
    ]
}

/// The words that the player learnt and missed, if the latest round was a game with words.
pub fn own_words(rooms: &Rooms) -> Html {
    let answers = rooms.client.own_answers().filter(|it| it.count() > 0);
    answers.map(|it| group("card padded", [quiz::results::summary(&it)])).unwrap_or_default()
}

/// How the player did in the latest round.
pub fn outcome(state: &RoomState) -> Html {
    let own = state.own().cloned().unwrap_or_default();
    let played = state.round.as_ref().filter(|_| own.rank.is_some());
    let headline = match (played, own.place()) {
        (None, _) => fill(T::YouAreIn, &[&own.name]),
        (Some(round), _) if !round.over => t(T::AllAnswered),
        (Some(round), None) => fill(T::RoundNumber, &[&count(round.number)]),
        (Some(_), _) if shared::api::winner(&state.players) == state.seat => t(T::YouWon),
        (Some(_), Some(1)) if shared::api::winner(&state.players).is_none() => t(T::JointFirst),
        (Some(_), Some(place)) => fill(T::Place, &[&count(place)]),
    };
    let race = played.filter(|it| it.game == RoomGame::Words);
    let score = race.map(|round| {
        text("question", fill(T::RoundOver, &[&count(own.correct), &count(round.size)]))
    });
    let duel = played.and_then(|round| names::duel_result(&state.players, round));
    let team = own.team.map(|it| fill(T::YourTeam, &[&names::team(it)]));
    let news = duel.or(team).map(|it| text("question", it));
    html! { <div class="outcome" role="status"><h2>{ headline }</h2>{ score }{ news }</div> }
}
