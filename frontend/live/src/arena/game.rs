//! A game that has matches, with its types hidden from the pages.

use std::cell::OnceCell;
use std::pin::Pin;

use engine::game_info::GameInfo;
use engine::miniature::Miniature;
use engine::widgets::stage::ScreenParts;
use platform::{keep_for_page, random};
use shared::api::{MatchSetup, RoomGame};
use shared::live::protocol::SeatLog;
use shared::live::{Arena, Entrant, Match};
use shared::versus::Versus;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use yew::Html;

use super::table::{GameTable, Table};

pub trait ArenaGame {
    fn name(&self) -> RoomGame;

    fn info(&self) -> &'static GameInfo;

    /// The name that its style sheets go by, which is that of its own entry point.
    fn styles(&self) -> String {
        [self.info().name, if self.info().has_words { "-words" } else { "" }].concat()
    }

    /// Fetches what the game cannot be shown without.
    fn load(&'static self) -> Pin<Box<dyn Future<Output = Result<(), JsValue>>>>;

    /// The markup that the player's own game is drawn into. It is empty until the game has loaded.
    fn screen(&'static self, parts: &ScreenParts) -> Html;

    /// `None` if this release cannot play the match. `own` is the seat that is played here.
    fn table(
        &'static self,
        setup: &MatchSetup,
        seats: &[SeatLog],
        own: Option<u32>,
    ) -> Option<Box<dyn Table>>;

    /// The server's side of a match, for one that runs in this page.
    fn new_match(&self, setup: MatchSetup, entrants: &[Entrant], now: u64) -> Box<dyn Match>;
}

/// The game whose scene is `M`.
pub fn module<M: Miniature<Game: Versus>>() -> &'static dyn ArenaGame {
    keep_for_page(Module::<M> { assets: OnceCell::new() })
}

struct Module<M: Miniature> {
    assets: OnceCell<M::Assets>,
}

impl<M: Miniature<Game: Versus>> ArenaGame for Module<M> {
    fn name(&self) -> RoomGame {
        M::Game::GAME
    }

    fn info(&self) -> &'static GameInfo {
        M::INFO
    }

    fn load(&'static self) -> Pin<Box<dyn Future<Output = Result<(), JsValue>>>> {
        Box::pin(async { M::load().await.map(|assets| _ = self.assets.set(assets)) })
    }

    fn screen(&'static self, parts: &ScreenParts) -> Html {
        self.assets.get().map(|assets| M::screen(parts, assets)).unwrap_or_default()
    }

    fn table(
        &'static self,
        setup: &MatchSetup,
        seats: &[SeatLog],
        own: Option<u32>,
    ) -> Option<Box<dyn Table>> {
        Some(Box::new(GameTable::<M>::new(&self.assets, setup, seats, own)?))
    }

    fn new_match(&self, setup: MatchSetup, entrants: &[Entrant], now: u64) -> Box<dyn Match> {
        Box::new(Arena::<M::Game>::new(setup, entrants, random::number(), now).ok().unwrap_throw())
    }
}
