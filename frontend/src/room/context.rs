//! The context of the pages of rooms.

use std::cell::RefCell;

use api::Api;
use engine::input::Devices;
use live::socket::Socket;
use live::{ArenaGame, RoomClient, styles};
use platform::crash::set_page_state;
use platform::refresh::refresh;
use wordhunter::rooms::WordBoard;
use yew::{Callback, Properties};

pub struct Rooms {
    pub api: &'static Api,
    pub devices: &'static Devices,
    pub client: &'static RoomClient,
    pub words: WordBoard,
    /// The socket that waits for a quick match.
    pub queue: Socket,
    /// The games that have been asked for, by the names of their styles, each with whether it has come.
    pub fetched: RefCell<Vec<(String, bool)>>,
    /// Closes what the host has opened over the room, if anything.
    pub close_overlay: RefCell<Option<Callback<()>>>,
}

platform::equal_only_to_itself!(Rooms);

#[derive(PartialEq, Properties)]
pub struct RoomsProps {
    pub rooms: &'static Rooms,
}

impl Rooms {
    /// Fetches a game's art and styles, unless they are on their way. Returns whether they are here.
    pub fn prepare(&'static self, game: &'static dyn ArenaGame) -> bool {
        let name = game.styles();
        if let Some(&(_, has_come)) = self.fetched.borrow().iter().find(|it| it.0 == name) {
            return has_come;
        }
        self.fetched.borrow_mut().push((name.clone(), false));
        wasm_bindgen_futures::spawn_local(async move {
            if styles::fetch(&name).await.and(game.load().await).is_err() {
                return set_page_state("failed");
            }
            self.fetched.borrow_mut().iter_mut().for_each(|it| it.1 |= it.0 == name);
            refresh();
        });
        false
    }

    /// Leaves the room or the match that is open.
    pub fn close(&self) {
        self.client.close();
        self.words.follow(None);
    }
}
