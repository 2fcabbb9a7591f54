//! What a game supplies in order to be played.

use shared::run::{Game, Session};
use wasm_bindgen::JsValue;
use web_sys::{HtmlElement, MouseEvent};
use yew::Callback;

use super::input::Input;
use super::records::{Records, Totals};
use crate::i18n::T;

/// The config of a scene's game.
pub type ConfigOf<S> = <<S as Scene>::Game as Game>::Config;

/// One run on screen: it turns input into commands, events into effects, and state into pixels.
///
/// Times are milliseconds on [`dom::now`](super::dom::now)'s clock.
pub trait Scene: 'static {
    type Game: Game;

    /// Takes over the markup of the title's `screen`, for a new or resumed game.
    fn new(stage: &HtmlElement, game: &Self::Game) -> Self;
    /// Which of the title's `modes` a game belongs to.
    fn mode(game: &Self::Game) -> &'static str;
    /// The settings or the size have changed, so the next `draw` must draw everything.
    fn configure(&mut self);
    fn input(&mut self, session: &mut Session<Self::Game>, input: Input, now: f64);
    /// Drops whatever the player has begun, and returns whether there was anything.
    fn cancel(&mut self) -> bool {
        false
    }
    /// How many of the game's ticks pass in one of the clock's.
    fn pace(&self, _game: &Self::Game) -> u32 {
        1
    }
    fn react(&mut self, game: &Self::Game, event: <Self::Game as Game>::Event, now: f64);
    /// Draws whatever has changed since the last call.
    fn draw(&mut self, game: &Self::Game, now: f64);
    /// Adds to `state()` what the scene knows and the game does not.
    fn describe(&self, _state: &JsValue) {}
    /// What a run has come to so far. The engine adds it to the device's records, once.
    fn totals(game: &Self::Game) -> Totals;
    /// Keeps whatever a run has done that beats a best.
    fn record(records: &Records, session: &Session<Self::Game>);
    /// What to say about a run that is over and recorded.
    fn outcome(session: &Session<Self::Game>) -> Outcome;
    /// Whether this end of a run is the one that the server should hear of.
    fn is_result(_game: &Self::Game) -> bool {
        true
    }
    /// Whether restarting would lose enough to ask first.
    fn is_worth_keeping(game: &Self::Game) -> bool;
    /// A phase of the game's own, which `state()` reports in place of `"playing"`.
    fn phase(_game: &Self::Game) -> Option<&'static str> {
        None
    }
}

/// The result screen.
#[derive(Clone)]
pub struct Outcome {
    pub headline: T,
    /// The figure that counts in this mode.
    pub result: (T, String),
    /// The personal best, if there is one.
    pub best: Option<String>,
    /// Whether this run set it.
    pub is_best: bool,
    pub facts: Vec<(T, String)>,
    /// Out of three.
    pub stars: Option<u32>,
    /// What to offer before playing again.
    pub onward: Option<(T, Callback<MouseEvent>)>,
}
