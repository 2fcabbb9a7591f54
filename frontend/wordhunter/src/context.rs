//! All of WordHunter's state, and how news from the server reaches the board.

use api::Api;
use live::socket::{Disconnect, SocketEvent};
use platform::refresh::refresh;
use platform::route::WordsRoute;
use platform::{keep_for_page, nav};
use shared::live::protocol::ToPlayer;
use wasm_bindgen_futures::spawn_local;
use yew::Properties;

use crate::hunt::HuntHandle;
use crate::races::{Connections, RaceKind};

/// The page has one, which is handed down as an argument or in [`GameProps`].
pub struct WordHunter {
    pub api: &'static Api,
    pub live: &'static Connections,
    pub hunt: HuntHandle,
}

platform::equal_only_to_itself!(WordHunter);

#[derive(PartialEq, Properties)]
pub struct GameProps {
    pub game: &'static WordHunter,
}

impl WordHunter {
    pub fn new(api: &'static Api) -> &'static Self {
        let live = keep_for_page(Connections::default());
        keep_for_page(Self { api, live, hunt: HuntHandle::new(api, live) })
    }

    /// Forgets what the server has said of the queue and the battle. `player` is the username of who is signed in.
    pub fn reset_battle(&'static self, player: Option<&str>) {
        self.live.battle.reset(player);
        self.show_battle();
    }

    fn show_battle(&'static self) {
        self.hunt.follow_race(RaceKind::Battle);
        refresh();
    }

    pub fn battle_event(&'static self, event: SocketEvent) {
        if self.hunt.has_crashed() {
            return;
        }
        // A browser does not say why a socket was refused, and it may be that the sign-in has ended.
        if matches!(event, SocketEvent::Closed(Disconnect::Lost | Disconnect::Blocked)) {
            spawn_local(self.api.check_session());
        }
        let is_start = matches!(event, SocketEvent::Message(ToPlayer::Battle { .. }));
        let is_result = matches!(event, SocketEvent::Message(ToPlayer::Result(_)));
        let needs_board = is_start && !self.hunt.shows_race(RaceKind::Battle);
        let needs_page = (is_start || is_result) && nav::route() != Some(WordsRoute::Battle);
        self.live.battle.handle(self.api, event);
        self.show_battle();
        if needs_page && (needs_board || !self.hunt.is_open()) {
            nav::go(WordsRoute::Battle.as_ref());
        }
        if needs_board {
            self.hunt.enter_race(RaceKind::Battle);
        }
    }
}
