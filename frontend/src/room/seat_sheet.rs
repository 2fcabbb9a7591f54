//! What a host can do about one player.

use api::Api;
use live::RoomState;
use platform::format::count;
use platform::i18n::{RoomStrings, T, fill, t};
use shared::api::{RoomGame, RoomPlayer, RoomSummary, SeatChange};
use ui::form::Form;
use ui::{Button, group, text};
use yew::prelude::*;

use super::names;
use super::requests::HostRequest;
use super::rules::{option, options};

fn change(api: &'static Api, code: &str, seat: u32, change: SeatChange) -> ui::Click {
    HostRequest::new("PATCH", code, &format!("/seats/{seat}")).with(&change).on_click(api)
}

pub fn content(
    api: &'static Api,
    room: &RoomSummary,
    player: &RoomPlayer,
    is_hosts: bool,
    close: Callback<()>,
) -> Vec<Html> {
    let (code, seat) = (&room.code, player.seat);
    let mut rows = Vec::new();
    if room.rules.game == RoomGame::Blocks && !player.left {
        let level = |level: u32| {
            let label = if level == 0 { t(T::Off) } else { count(level).into() };
            option(
                label,
                u32::from(player.handicap) == level,
                change(
                    api,
                    code,
                    seat,
                    SeatChange { handicap: Some(level), ..SeatChange::default() },
                ),
            )
        };
        rows.extend([
            options(T::Handicap, (0..=3).map(level)),
            text("meaning", t(T::HandicapBlurb)),
        ]);
    }
    if let Some(own) = player.team.filter(|_| !player.left) {
        let team = |team| {
            option(
                names::team(team),
                team == own,
                change(api, code, seat, SeatChange { team: Some(team), ..SeatChange::default() }),
            )
        };
        rows.push(options(T::Teams, (1..=room.rules.teams).map(team)));
    }
    let remove = |icon, label, bans: bool| {
        let request = HostRequest::new("DELETE", code, &format!("/seats/{seat}?ban={bans}"));
        let close = close.clone();
        let send = async move |api: &Api, _| request.send(api).await.map(|()| close.emit(()));
        Form::new(Button::new("danger", icon, label), Vec::new(), send).html()
    };
    rows.push(remove("leave", T::Remove, false));
    rows.extend((player.bot.is_none() && !is_hosts).then(|| remove("ban", T::RemoveAndBan, true)));
    rows
}

/// A question for each seat that someone asks to have back.
pub fn claims(api: &'static Api, code: &str, state: &RoomState) -> Html {
    let claim = |player: &RoomPlayer| {
        let answer = |class, label, is_granted| {
            Button::new(class, "", label).on(change(
                api,
                code,
                player.seat,
                SeatChange { grant_claim: Some(is_granted), ..SeatChange::default() },
            ))
        };
        let question =
            fill(if player.online { T::ClaimWhileHere } else { T::ClaimQuestion }, &[&player.name]);
        group(
            "card seat-claim",
            [
                text("names", question),
                answer("", T::Refuse, false),
                answer("primary", T::Allow, true),
            ],
        )
    };
    html! { <div class="notices" role="status">{ for state.players.iter().filter(|it| it.claimed).map(claim) }</div> }
}
