//! A room as its host sees it, fit for a projector.

use shared::api::{RoomRules, RoomSummary};
use shared::live::protocol::{FromPlayer, Standing};
use yew::prelude::*;

use super::super::page as framed;
use super::setup::{self, Setup};
use super::{ENTRANCE, VISIT, Visit, player, results, send, standings};
use crate::client::addresses::use_addresses;
use crate::client::{self, with_query};
use crate::engine::refresh::use_refresh;
use crate::i18n::{T, fill, t};
use crate::ui::form::Form;
use crate::ui::rows::{lines, span};
use crate::ui::{self, Button, copy, group, on, text};
use crate::{nav, pages};

/// What the host has opened over the room.
#[derive(Clone, PartialEq)]
enum Aside {
    None,
    Rules,
    Joining,
    Removal(Standing),
}

#[component]
pub fn Host() -> Html {
    use_refresh();
    let (aside, addresses) = (use_state(|| Aside::None), use_addresses());
    let visit = VISIT.with_borrow(Clone::clone);
    let Some(room) = &visit.room else { return Html::default() };
    let show = |it: Aside| {
        let aside = aside.setter();
        on(move || aside.set(it.clone()))
    };
    let cancel = Button::new("", "", T::Cancel).on(show(Aside::None));
    let setter = aside.setter();
    let sheet = match &*aside {
        Aside::Rules => {
            let done = Callback::from(move |_| setter.set(Aside::None));
            let setup =
                html! { <Setup rules={room.rules.clone()} code={room.code.clone()} {done} /> };
            return framed(T::AnotherRound, ENTRANCE, vec![setup, cancel]);
        }
        Aside::Joining if visit.seat.is_some() => {
            setter.set(Aside::None);
            None
        }
        Aside::Joining => {
            Some(vec![player::join_form(Button::new("primary", "onward", T::Join), &visit), cancel])
        }
        Aside::Removal(player) if visit.players.iter().any(|it| it.seat == player.seat) => {
            let remove = Button::new("danger", "ban", T::Remove);
            let remove = act(remove, "DELETE", room, &format!("/seats/{}", player.seat)).html();
            Some(vec![text("question", fill(T::RemoveQuestion, &[&player.name])), remove, cancel])
        }
        _ => None,
    };

    let setter = aside.setter();
    let choose = Callback::from(move |player| setter.set(Aside::Removal(player)));
    let floor = match visit.round_to_play() {
        Some(_) => vec![player::way_back()],
        None => vec![
            standings::stage(&visit, Some(&choose)),
            results::hardest(&visit, T::OtherWords, standings::HARDEST..usize::MAX),
        ],
    };
    let address = addresses.map(|all| all.ok().and_then(|all| all.into_iter().next()));
    let side = [
        poster(room, address),
        main_button(room, &visit),
        controls(room, &visit, show(Aside::Rules), show(Aside::Joining)),
    ];
    let back = Button::new("round", "back", T::Back).to(ENTRANCE);
    let tools = group("tools", [ui::mute_button(), ui::language_button()]);
    pages::page(
        if visit.round.is_some() { "hall under-way" } else { "hall" },
        vec![
            ui::bar(back, T::Room, tools),
            player::hitch(&visit),
            group("hall-grid", [group("stack hall-side", side), group("stack", floor)]),
            sheet.map(|content| group("card padded hall-sheet", content)).unwrap_or_default(),
        ],
    )
}

/// A button that sends a request with no body to one of the room's routes.
fn act(button: Button, method: &'static str, room: &RoomSummary, route: &str) -> Form {
    let path = format!("live/rooms/{}{route}", room.code);
    Form::new(button, Vec::new(), async move |_| client::write(method, &path, &()).await.map(drop))
}

/// The address is `None` until it is known whether there is one.
fn poster(room: &RoomSummary, address: Option<Option<String>>) -> Html {
    let (first, last) = room.code.split_at(room.code.len() / 2);
    let code = html! { <p class="room-code" aria-label={t(T::RoomCode)}><span>{ first }</span><span>{ last }</span></p> };
    let way = match address {
        Some(Some(address)) => {
            let link = format!("{address}{ENTRANCE}/{}", room.code);
            let picture = client::url(&with_query("qr", &[("text", &link)]));
            html! {
                <>
                    <img src={picture} alt={t(T::QrCode)} width="200" height="200" />
                    { text("blurb", t(T::ScanOrGoTo)) }
                    <p class="room-address">{ address.trim_start_matches("http://") }<wbr />{ ENTRANCE }</p>
                    { code }{ copy::button(T::CopyLink, link) }
                </>
            }
        }
        Some(None) => html! { <>{ code }{ text("notice", t(T::OnlyThisMachine)) }</> },
        None => code,
    };
    group("card room-poster", [way])
}

fn main_button(room: &RoomSummary, visit: &Visit) -> Html {
    let Visit { is_connected, .. } = visit;
    let is_running = visit.is_running();
    let form = match (is_running, room.rounds) {
        (true, _) => act(Button::new("", "pause", T::EndRound), "DELETE", room, "/round")
            .asking(t(T::EndRoundQuestion)),
        (_, 0) => act(Button::new("primary", "play", T::StartRound), "POST", room, "/round"),
        _ => act(Button::new("primary", "play", T::AnotherRound), "POST", room, "/round"),
    };
    // A question or a failure that is showing must not outlive what it was about.
    group(
        "",
        [
            html! { <div key={format!("{} {is_running} {is_connected}", room.rounds)}>{ form.html() }</div> },
        ],
    )
}

fn controls(room: &RoomSummary, visit: &Visit, change: ui::Click, join: ui::Click) -> Html {
    let about = lines([
        span("name", room.rules.list.clone()),
        span("meaning", setup::summary(&room.rules)),
    ]);
    let rules = group("toggle", [about, Button::new("round", "edit", T::ChangeRules).on(change)]);

    let path = format!("live/rooms/{}", room.code);
    let has_results = room.rounds > u32::from(visit.is_running());
    let results = has_results.then(|| {
        let download = Button::new("", "download", T::DownloadResults)
            .away(&client::url(&format!("{path}/results")));
        html! { <>{ download }{ text("meaning", t(T::ResultsNotKept)) }</> }
    });
    let is_playing = visit.seat.is_some();
    let play = if is_playing { on(|| send(&FromPlayer::Leave)) } else { join };
    let locked = RoomRules { locked: !room.rules.locked, ..room.rules.clone() };
    let lock = {
        let path = path.clone();
        on(move || {
            let (path, locked) = (path.clone(), locked.clone());
            wasm_bindgen_futures::spawn_local(async move {
                // A failure leaves the switch as it was, and the socket tells of a lost connection.
                _ = client::write("PUT", &path, &locked).await
            });
        })
    };
    let switch = |label, is_on, onclick| {
        group("toggle", [text("names", t(label)), ui::switch(label, is_on, onclick)])
    };
    let close =
        Form::new(Button::new("quiet", "close", T::CloseRoom), Vec::new(), async move |_| {
            client::write("DELETE", &path, &()).await?;
            nav::replace(ENTRANCE);
            Ok(())
        });
    let switches =
        [switch(T::PlayToo, is_playing, play), switch(T::LockRoom, room.rules.locked, lock)];
    group(
        "card room-controls",
        [
            rules,
            results.unwrap_or_default(),
            group("", switches),
            close.asking(t(T::CloseRoomQuestion)).html(),
        ],
    )
}
