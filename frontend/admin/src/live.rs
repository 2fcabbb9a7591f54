//! Who is online in WordHunter, their battles, and the rooms.

use api::Api;
use api::remote::{use_polling, use_remote};
use platform::format::count;
use platform::i18n::{AdminStrings, T, fill, t};
use platform::url::encode;
use shared::api::{LiveOverview, LivePlayer, Matchmaking, RoomGame, RoomSummary};
use ui::form::Form;
use ui::rows::{lines, listing, span};
use ui::{Button, facts, group, on, status, text};
use yew::prelude::*;

use crate::state::{Admin, use_admin};
use crate::widgets::toggle;

const POLL_MS: u32 = 2000;

#[component]
pub fn LiveScreen() -> Html {
    let admin = use_admin();
    use_polling(POLL_MS);
    status::loaded(use_remote("live/overview".into()).get(), |overview: LiveOverview| {
        let LiveOverview { paused, online, waiting, battles, players, rooms } = overview;
        let figures = facts(&[
            (T::Online, count(online)),
            (T::InQueue, count(waiting)),
            (T::Battles, count(battles)),
        ]);
        let onclick = on(move || wasm_bindgen_futures::spawn_local(set_paused(admin, !paused)));
        let pause = toggle(T::PauseMatching, t(T::PauseMatchingBlurb), paused, onclick);
        let players = match players.is_empty() {
            true => group("status", [text("blurb", t(T::NobodyOnline))]),
            false => html! { <ul class="card items">{ for players.iter().map(player_row) }</ul> },
        };
        let rooms = listing(T::Rooms, rooms.iter().map(room_row).collect(), rooms.len() as u32);
        group("sections", [group("card padded", [figures, pause]), players, rooms])
    })
}

async fn set_paused(admin: &'static Admin, paused: bool) {
    if let Err(failure) = admin.api.write("PUT", "live/matchmaking", &Matchmaking { paused }).await
    {
        admin.overlay.close_with_toast(failure.text());
    }
}

fn room_row(room: &RoomSummary) -> Html {
    let about = format!(
        "{} · {} · {}",
        room.host,
        if room.rules.game == RoomGame::Words { &room.rules.list } else { room.rules.game.name() },
        fill(T::PlayerCount, &[&count(room.players)])
    );
    let path = format!("live/rooms/{}", room.code);
    let close = async move |api: &Api, _| api.write("DELETE", &path, &()).await.map(drop);
    let close = Form::new(Button::new("danger", "", T::CloseRoom), Vec::new(), close);
    let names = lines([span("name", room.code.clone()), span("meaning", about)]);
    html! { <li class="item" key={room.code.clone()}>{ names }{ close.asking(t(T::CloseRoomQuestion)).html() }</li> }
}

fn player_row(player: &LivePlayer) -> Html {
    let activity = match player.answered {
        Some(answered) => fill(
            T::BattlingWith,
            &[player.opponent.as_deref().unwrap_or(&t(T::Bot)), &count(answered)],
        ),
        None => t(if player.waiting { T::InQueue } else { T::Online }),
    };
    let names = lines([
        span("name", player.nickname.clone()),
        span("meaning", format!("{} · {activity}", player.username)),
    ]);
    let path = format!("live/players/{}", encode(&player.username));
    let disconnect = async move |api: &Api, _| api.write("DELETE", &path, &()).await.map(drop);
    let action = match player.online {
        true => Form::new(Button::new("danger", "", T::Disconnect), Vec::new(), disconnect).html(),
        false => span("tag", t(T::Offline)),
    };
    html! { <li class="item" key={player.username.clone()}>{ names }{ action }</li> }
}
