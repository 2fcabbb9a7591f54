//! What a game's scene supplies in order to wear the layer.

use engine::game_info::GameInfo;
use engine::game_module::GameModule;
use engine::records::Records;
use engine::scene::ResultCard;
use platform::i18n::T;
use shared::api::Deck;
use shared::quiz::{WithWords, WordRules};
use shared::run::Session;
use yew::AttrValue;

use crate::menu::Offer;

/// The game's actions that a gamepad answers with, while a question is open.
pub struct PadActions {
    /// Left, right, up and down.
    pub moves: [&'static str; 4],
    pub pick: &'static str,
    pub unpick: &'static str,
}

pub trait Host: GameModule {
    /// When it asks, and what it pays.
    type Rules: WordRules<Game = Self::Game>;

    const WORDS_INFO: &'static GameInfo;
    /// As [`GameModule::STRINGS`], with `quiz/lang`.
    const WORDS_STRINGS: &'static [&'static str];
    const PAD: PadActions;
    /// What answers are for. It is said with the first question.
    const PURPOSE: T;

    /// What the start screen offers for a deck.
    fn offer(assets: &'static Self::Assets, deck: &Deck) -> Offer;
    /// Shows a prize landing. Returns any words to flash over the game.
    fn show_prize(
        &mut self,
        game: &Self::Game,
        prize: <Self::Rules as WordRules>::Prize,
        now: f64,
    ) -> Option<AttrValue>;
    /// The figures to keep in view, each with its icon. A second number that is not 0 is what the first counts up to.
    fn meters(game: &WithWords<Self::Rules>) -> [(&'static str, u32, u32); 2];
    /// What the next right answer earns, as an icon and a number, if that is worth saying.
    fn stake(_game: &WithWords<Self::Rules>) -> Option<(&'static str, u32)> {
        None
    }
    /// As [`Scene::record`](engine::scene::Scene::record). It must leave the plain game's bests alone.
    fn record_with_words(records: &Records, session: &Session<WithWords<Self::Rules>>);
    fn result_with_words(&self, session: &Session<WithWords<Self::Rules>>) -> ResultCard;
}
