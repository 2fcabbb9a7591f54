//! What a game supplies in order to be played.

use platform::i18n::T;
use shared::run::{Game, Session};
use shared::versus::{Prediction, Versus};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;
use yew::{AttrValue, Html};

use crate::input::{Devices, Input};
use crate::records::{Records, Totals};
use crate::request::Request;

/// The config of a scene's game.
pub type ConfigOf<S> = <<S as Scene>::Game as Game>::Config;

/// Where a scene sends the player's commands. In solo play that is the run's own [`Session`], and in a match a [`Prediction`].
pub trait CommandSink<G: Game> {
    /// The game as it stands after the commands so far.
    fn game(&self) -> &G;
    /// Returns whether the command was possible.
    fn command(&mut self, command: G::Command) -> bool;
}

impl<G: Game> CommandSink<G> for Session<G> {
    fn game(&self) -> &G {
        Session::game(self)
    }

    fn command(&mut self, command: G::Command) -> bool {
        Session::command(self, command)
    }
}

impl<G: Versus> CommandSink<G> for Prediction<G> {
    fn game(&self) -> &G {
        self.session().game()
    }

    fn command(&mut self, command: G::Command) -> bool {
        Prediction::command(self, command)
    }
}

/// What a scene is made with.
pub struct SceneContext<A: 'static> {
    /// The element that holds the game's `screen`.
    pub stage: HtmlElement,
    pub assets: &'static A,
    pub devices: &'static Devices,
}

/// One run on screen: it turns input into commands, events into effects, and state into pixels.
///
/// Times are milliseconds on [`dom::now`](platform::dom::now)'s clock.
pub trait Scene: 'static {
    type Game: Game;
    /// What the game has loaded, and whatever else it keeps from one run to the next.
    type Assets: 'static;

    /// Takes over the markup of the game's `screen`, for a new or resumed game.
    fn new(context: &SceneContext<Self::Assets>, game: &Self::Game) -> Self;
    /// Which of the game's `modes` a game with this config belongs to.
    fn mode(config: &ConfigOf<Self>) -> &'static str;
    /// The settings or the size have changed, so the next `draw` must draw everything.
    fn configure(&mut self);
    /// Brings the whole game into view, for a watcher, who cannot move the view.
    fn zoom_out(&mut self) {}
    fn input(&mut self, sink: &mut impl CommandSink<Self::Game>, input: Input, now: f64);
    /// Drops whatever the player has begun, and returns whether there was anything.
    fn cancel(&mut self) -> bool {
        false
    }
    /// Whether a new run with this config sets no best and is not ranked.
    fn is_practice(_config: &ConfigOf<Self>) -> bool {
        false
    }
    /// Time is about to pass again, after a pause or from a save.
    fn resume(&mut self, _game: &Self::Game, _now: f64) {}
    /// The bank of sounds whose music goes with the game. A scene loads any bank but the game's own.
    fn music(_game: &Self::Game) -> &'static str {
        Self::Game::NAME
    }
    /// How many of the game's ticks pass in one of the clock's.
    fn pace(&self, _game: &Self::Game) -> u32 {
        1
    }
    fn react(&mut self, game: &Self::Game, event: <Self::Game as Game>::Event, now: f64);
    /// The game has changed with no events, as when a match's server has corrected it.
    fn jump(&mut self, _game: &Self::Game, _now: f64) {}

    /// Draws whatever has changed since the last call.
    fn draw(&mut self, game: &Self::Game, now: f64);
    /// For how many ticks nothing will need drawing, unless the player acts. Solo play asks for no frames meanwhile.
    fn still_for(&self, _game: &Self::Game) -> u32 {
        0
    }
    /// Adds to `state()` what the scene knows and the game does not.
    fn describe(&self, _game: &Self::Game, _state: &JsValue) {}
    /// What a run has come to so far. The engine adds it to the device's records, once.
    fn totals(game: &Self::Game) -> Totals;
    /// Keeps whatever a run has done that beats a best.
    fn record(records: &Records, session: &Session<Self::Game>);
    /// What to say about a run that is over and recorded.
    fn result_card(&self, session: &Session<Self::Game>) -> ResultCard;
    /// Whether this end of a run is the one that the server should hear of.
    fn is_result(_game: &Self::Game) -> bool {
        true
    }
    /// Whether a run that is over can be reopened, and so keeps its save.
    fn can_go_on(_session: &Session<Self::Game>) -> bool {
        false
    }
    /// Whether restarting would lose enough to ask first.
    fn is_worth_keeping(game: &Self::Game) -> bool;
    /// Whether the player has done all that the lesson asks. With `None`, the lesson goes after a few seconds.
    fn has_taught(&self) -> Option<bool> {
        None
    }

    /// What the pause screen says about the game so far, a line each.
    fn pause_notes(_game: &Self::Game) -> Vec<AttrValue> {
        Vec::new()
    }

    /// A phase of the game's own, which `state()` reports in place of `"playing"`.
    fn phase(&self, _game: &Self::Game) -> Option<&'static str> {
        None
    }
}

/// What kind of line a result has below its figure.
#[derive(Clone, Copy)]
pub enum Note {
    GoalMet,
    GoalMissed,
    /// Advice for the next try.
    Tip,
    /// Something that the run has earned.
    Reward,
}

/// The result screen.
#[derive(Clone)]
pub struct ResultCard {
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
    pub notes: Vec<(Note, AttrValue)>,
    /// Anything else to show, below the facts.
    pub extra: Html,
    /// What to offer before playing again.
    pub onward: Option<(T, Request)>,
}
