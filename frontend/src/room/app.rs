//! Starting the entry point, and the choice of page.

use engine::driver::state_outside_a_game;
use engine::input::Devices;
use engine::{audio, console, input};
use games::blocks::BlocksScene;
use games::garden::GardenScene;
use games::link::{LinkScene, WordLinkScene};
use live::MatchPhase;
use live::socket::{Disconnect, SocketEvent};
use live::{RoomClient, module, styles};
use platform::i18n::{self, T};
use platform::refresh::use_refresh;
use platform::route::RoomRoute;
use platform::{appearance, crash, keep_for_page, nav, settings};
use quiz::WordScene;
use shared::api::RoomGame;
use ui::{focus, group, speech};
use wordhunter::rooms::WordBoard;
use yew::prelude::*;

use super::context::{Rooms, RoomsProps};
use super::{address, bots, entrance, history, lobby, quick, ratings};
use crate::back::use_back_button;
use crate::context::follow_settings;

const STRINGS: &[&str] =
    &["lang", "blocks/lang", "link/lang", "messages/lang", "quiz/lang", "room/lang", "words/lang"];

/// Shows rooms and matches.
pub fn start_rooms() {
    ui::start::start(STRINGS, async |api| {
        // A word race may open the board at any moment, so its styles come first.
        styles::fetch(RoomGame::Words.name()).await?;
        let devices = keep_for_page(Devices::default());
        let client = RoomClient::new(
            vec![
                module::<BlocksScene>(),
                module::<LinkScene>(),
                module::<GardenScene>(),
                module::<WordScene<BlocksScene>>(),
                module::<WordLinkScene>(),
                module::<WordScene<GardenScene>>(),
            ],
            devices,
        );
        let (words, fetched) = (WordBoard::new(api, client), Default::default());
        let rooms = keep_for_page(Rooms {
            api,
            devices,
            client,
            words,
            queue: Default::default(),
            fetched,
            close_overlay: Default::default(),
        });
        client.listen(move |event| {
            // A browser does not say why a socket was refused, and it may be that the sign-in has ended.
            if matches!(event, SocketEvent::Closed(Disconnect::Lost | Disconnect::Blocked)) {
                wasm_bindgen_futures::spawn_local(api.check_session());
            }
            words.follow(Some(event));
        });
        crash::on_crash(audio::shut_down);
        follow_settings(|| client.configure());
        api.watch_allowance(
            || client.arena().is_some_and(|it| it.is_playing && it.phase == MatchPhase::Running),
            || (),
        );
        input::listen(devices);
        let state = move || {
            let state = if words.is_open() { words.state() } else { state_outside_a_game() };
            client.describe(&state);
            state
        };
        console::install(state, || client.stats(), &games::ALL);
        Ok(html! { <Root {rooms} /> }.into())
    });
}

#[component]
fn Root(&RoomsProps { rooms }: &RoomsProps) -> Html {
    use_refresh();
    use_effect(focus::settle);
    use_effect_with(settings::SOUND.is_on(), |&is_on| {
        if is_on { audio::load("room") } else { speech::stop() }
    });
    use_effect_with((), |()| speech::watch_voices());
    use_room_socket(rooms);
    use_back_in_room(rooms);
    appearance::set_title(T::PlayWithFriends);

    let gate = use_gate(rooms);
    let page = match (address::room_code(), nav::route()) {
        _ if gate.is_some() => gate.unwrap_or_default(),
        _ if rooms.words.is_open() => Html::default(),
        (Some(code), _) => html! { <lobby::Lobby {rooms} {code} /> },
        (_, Some(RoomRoute::Room)) => html! { <entrance::Entrance /> },
        (_, Some(RoomRoute::New)) => html! { <entrance::Opening /> },
        (_, Some(RoomRoute::NewWordRace)) => entrance::new_word_race(rooms.api),
        (_, Some(RoomRoute::Bot | RoomRoute::Quick | RoomRoute::Ratings))
            if !address::game().is_rated() =>
        {
            ui::page::not_found()
        }
        (_, Some(RoomRoute::Bot)) => html! { <bots::BotMatch {rooms} /> },
        (_, Some(RoomRoute::Quick)) => html! { <quick::QuickMatch {rooms} /> },
        (_, Some(RoomRoute::Matches)) => history::page(rooms),
        (_, Some(RoomRoute::Ratings)) => ratings::page(rooms.api),
        (None, None) => ui::page::not_found(),
    };
    // A match switches on its own game's styles as it is drawn.
    if rooms.client.arena().is_none() {
        styles::show(RoomGame::Words.name());
    }
    group("wordhunter", [group("", [page]), rooms.words.screen()])
}

/// Takes a player out of a match that they are not allowed, as it starts. Returns the page that says why.
#[hook]
fn use_gate(rooms: &'static Rooms) -> Option<Html> {
    let (barred, path) = (use_mut_ref(|| None), nav::path());
    let starting = rooms
        .client
        .arena()
        .filter(|it| it.has_seat && matches!(it.phase, MatchPhase::Countdown(_)));
    if let Some(info) = starting.map(|it| it.game.info())
        && let Some(bar) = rooms.api.allowance().bar_to(info.has_words)
    {
        barred.replace(Some((path.clone(), bar, info)));
        rooms.close();
    }
    let (_, bar, info) = barred.borrow().clone().filter(|it| it.0 == path)?;
    let heading = ui::bar(ui::page::home_button(), info.label, Html::default());
    Some(ui::page::page("account", vec![heading, ui::gate::gate(bar, info.name)]))
}

/// Back first closes what the host has opened, or opens a match's menu.
#[hook]
fn use_back_in_room(rooms: &'static Rooms) {
    let is_hosting = || rooms.client.state().is_host && rooms.client.state().is_running();
    let own_match = move || {
        let arena = rooms.client.arena().filter(|_| address::room_code().is_some());
        arena.filter(|it| it.is_playing || is_hosting())
    };
    let has_overlay = rooms.close_overlay.borrow().is_some();
    use_back_button(has_overlay || own_match().is_some_and(|it| !it.shows_menu), move || {
        // It was Forward, from a race's rules to its lists.
        if wordhunter::rooms::is_changing_list() {
            return true;
        }
        if let Some(close) = rooms.close_overlay.take() {
            close.emit(());
            return true;
        }
        own_match().inspect(|it| rooms.client.show_menu(!it.shows_menu));
        rooms.client.state().round.as_ref().is_some_and(|it| !it.over || it.next_in_ms.is_some())
    });
}

/// Keeps a socket open to the room in the address, once it is known who is signed in.
#[hook]
fn use_room_socket(rooms: &'static Rooms) {
    let code = address::room_code().filter(|_| rooms.api.visit().is_some_and(|it| it.is_ok()));
    let visitor = code.as_ref().map(|_| (rooms.api.user().map(|it| it.username), i18n::language()));
    use_effect_with((code, visitor), move |(code, _)| {
        let is_open = code.as_ref().inspect(|code| rooms.client.connect(code)).is_some();
        move || _ = is_open.then(|| rooms.close())
    });
}
