//! The board on which a player answers a room's word race.

use api::Api;
use live::RoomClient;
use live::socket::SocketEvent;
use platform::crash;
use platform::refresh::refresh;
use wasm_bindgen::JsValue;
use yew::Html;

use crate::context::WordHunter;
use crate::hunt;
use crate::races::RaceKind;

#[derive(Clone, Copy)]
pub struct WordBoard {
    game: &'static WordHunter,
    client: &'static RoomClient,
}

impl WordBoard {
    pub fn new(api: &'static Api, client: &'static RoomClient) -> Self {
        let game = WordHunter::new(api);
        game.live.room.sender.get_or_init(|| Box::new(|message| client.send(message)));
        game.hunt.listen_for_back().forget();
        crash::on_crash(|| game.hunt.note_crash());
        Self { game, client }
    }

    /// Opens, updates or closes the board, after the client has taken an event or has been closed.
    pub fn follow(self, event: Option<SocketEvent>) {
        let WordHunter { api, live, hunt } = self.game;
        let before = live.room.state().number;
        live.room.follow(api, &self.client.state(), event);
        let round = live.room.state().number;
        match round {
            Some(_) if round != before => self.open(),
            _ => hunt.follow_race(RaceKind::Room),
        }
        round.or(before).inspect(|_| refresh());
    }

    /// For a player who has stepped away from it.
    pub fn open(self) {
        live::styles::show(crate::NAME);
        self.game.hunt.enter_race(RaceKind::Room);
    }

    pub fn is_open(self) -> bool {
        self.game.hunt.is_open()
    }

    /// It is hidden while the board is closed, and must be in the page before that opens.
    pub fn screen(self) -> Html {
        hunt::screen(&self.game.hunt)
    }

    /// For `window.recess.state()`.
    pub fn state(self) -> JsValue {
        self.game.hunt.state()
    }
}
