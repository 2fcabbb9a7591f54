//! Who is online in WordHunter, their battles, and the rooms.

use shared::api::{LiveOverview, LivePlayer, Matchmaking, RoomSummary};
use yew::prelude::*;

use super::overlay;
use super::widgets::toggle;
use crate::client::remote::{use_polling, use_remote};
use crate::client::{self, encode};
use crate::format::count;
use crate::i18n::{T, fill, t};
use crate::ui::form::Form;
use crate::ui::rows::{lines, listing, span};
use crate::ui::{Button, facts, group, on, status, text};

const REFRESH_MS: u32 = 2000;

#[component]
pub fn Live() -> Html {
    use_polling(REFRESH_MS);
    status::loaded(use_remote("live/overview".into()).get(), |overview: LiveOverview| {
        let LiveOverview { paused, online, waiting, battles, players, rooms } = overview;
        let figures = facts(&[
            (T::Online, count(online)),
            (T::InQueue, count(waiting)),
            (T::Battles, count(battles)),
        ]);
        let flip = on(move || wasm_bindgen_futures::spawn_local(pause(!paused)));
        let pause = toggle(T::PauseMatching, t(T::PauseMatchingBlurb), paused, flip);
        let players = match players.is_empty() {
            true => group("status", [text("blurb", t(T::NobodyOnline))]),
            false => html! { <ul class="card items">{ for players.iter().map(row) }</ul> },
        };
        let rooms = listing(T::Rooms, rooms.iter().map(room).collect(), rooms.len() as u32);
        group("sections", [group("card padded", [figures, pause]), players, rooms])
    })
}

async fn pause(paused: bool) {
    if let Err(failure) = client::write("PUT", "live/matchmaking", &Matchmaking { paused }).await {
        overlay::finish(failure.text());
    }
}

fn room(room: &RoomSummary) -> Html {
    let about = format!(
        "{} · {} · {}",
        room.host,
        room.rules.list,
        fill(T::PlayerCount, &[&count(room.players)])
    );
    let path = format!("live/rooms/{}", room.code);
    let close = async move |_| client::write("DELETE", &path, &()).await.map(drop);
    let close = Form::new(Button::new("danger", "", T::CloseRoom), Vec::new(), close);
    let names = lines([span("name", room.code.clone()), span("meaning", about)]);
    html! { <li class="item" key={room.code.clone()}>{ names }{ close.asking(t(T::CloseRoomQuestion)).html() }</li> }
}

fn row(player: &LivePlayer) -> Html {
    let doing = match player.answered {
        Some(answered) => fill(
            T::BattlingWith,
            &[player.opponent.as_deref().unwrap_or(&t(T::Bot)), &count(answered)],
        ),
        None => t(if player.waiting { T::InQueue } else { T::Online }),
    };
    let names = lines([
        span("name", player.nickname.clone()),
        span("meaning", format!("{} · {doing}", player.username)),
    ]);
    let path = format!("live/players/{}", encode(&player.username));
    let disconnect = async move |_| client::write("DELETE", &path, &()).await.map(drop);
    let action = match player.online {
        true => Form::new(Button::new("danger", "", T::Disconnect), Vec::new(), disconnect).html(),
        false => span("tag", t(T::Offline)),
    };
    html! { <li class="item" key={player.username.clone()}>{ names }{ action }</li> }
}
