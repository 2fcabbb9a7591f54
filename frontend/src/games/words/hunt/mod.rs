//! A hunt: one sitting of stages or of practice, or one race against others. It lives outside Yew, which only shows it.

mod back;
mod board;
mod frames;
mod race;
mod screen;
mod steps;
mod typing;

use std::cell::RefCell;

use gloo::events::EventListener;
use gloo::utils::body;
use shared::api::{Attempt, Card, NewAttempt, Verdict};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::{NAME, live, progress, speech};
use crate::client::{Failure, remote, session};
use crate::engine::frames::{Frames, Resizes};
use crate::engine::meter::{Meter, Stats};
use crate::engine::refresh::refresh;
use crate::engine::{audio, dom, json};
use board::Board;
pub use race::Arena;
use race::Bout;
pub use screen::Screen;
use typing::Typing;

/// How a word is put to the player.
#[derive(Clone, Copy, PartialEq)]
pub enum Prompt {
    Flash,
    Meaning,
    Ear,
}

#[derive(Clone, PartialEq)]
enum Step {
    Starting,
    Showing,
    Typing,
    Checking,
    /// With the level that it reached, if that is a new one.
    Judged(Box<Verdict>, Option<u32>),
    Failed(Failure),
}

struct Hunt {
    /// What to ask the server for next.
    goal: NewAttempt,
    prompt: Prompt,
    step: Step,
    /// When the step began, or a press was last too soon for it, by the page's clock.
    step_at: f64,
    is_paused: bool,
    attempt: Option<Attempt>,
    /// The word in hand, which stays while its verdict shows.
    card: Option<Card>,
    /// Why the last answer was not judged.
    hitch: Option<Failure>,
    /// Each miss of this attempt, with its place.
    missed: Vec<(u32, String)>,
    /// How long the word may show, and how long it has.
    look_ms: f64,
    shown_ms: f64,
    /// In a race, what takes the place of an attempt.
    bout: Option<Bout>,
    last_frame: Option<f64>,
    ticks: u32,
    words_right: u32,
    /// Tells the reply that is awaited from one to an earlier hunt.
    request: f64,
    board: Board,
    typing: Typing,
    frames: Frames,
    resizes: Resizes,
    meter: Meter,
    _listeners: Vec<EventListener>,
}

thread_local! {
    static HUNT: RefCell<Option<Hunt>> = const { RefCell::new(None) };
}

fn with<R>(action: impl FnOnce(&mut Hunt) -> R) -> Option<R> {
    HUNT.with(|hunt| hunt.try_borrow_mut().ok()?.as_mut().map(action))
}

pub fn is_on() -> bool {
    with(|_| ()).is_some()
}

/// Puts the hunt out of reach for good, after a panic.
pub fn freeze() {
    HUNT.with(|hunt| std::mem::forget(hunt.try_borrow_mut()));
}

fn root() -> HtmlElement {
    dom::find(&body(), ".hunt")
}

/// Call it straight from a tap: a phone raises its keyboard, and speaks, only in answer to one.
pub fn start(goal: NewAttempt, prompt: Prompt) {
    open(goal, prompt, None);
    with(Hunt::begin_attempt);
}

fn open(goal: NewAttempt, prompt: Prompt, bout: Option<Bout>) {
    let root = root();
    root.set_hidden(false);
    let hunt = Hunt {
        goal: NewAttempt { seed: progress::seed(), ..goal },
        prompt,
        step: Step::Starting,
        step_at: 0.0,
        is_paused: false,
        attempt: None,
        card: None,
        hitch: None,
        missed: Vec::new(),
        look_ms: 1.0,
        shown_ms: 0.0,
        bout,
        last_frame: None,
        ticks: 0,
        words_right: 0,
        request: 0.0,
        board: Board::new(&root),
        typing: Typing::new(&root),
        frames: Frames::new(|now| _ = with(|hunt| hunt.frame(now))),
        resizes: Resizes::new(&dom::find(&root, ".slate"), || _ = with(Hunt::resize)),
        meter: Meter::default(),
        _listeners: typing::listen(&root),
    };
    back::add_entry();
    if prompt == Prompt::Ear {
        speech::say("");
    }
    audio::load(NAME);
    HUNT.set(Some(hunt));
}

/// Goes back to the page that the hunt started from.
fn stop() {
    end();
    back::remove_entry();
}

fn end() {
    if HUNT.with(|hunt| hunt.try_borrow_mut().ok()?.take()).is_some() {
        live::stop_waiting();
        audio::rewind_music();
        remote::reload();
        // An answer may have counted whose reply was not waited for.
        wasm_bindgen_futures::spawn_local(session::check());
        refresh();
    }
}

/// For `window.recess.state()`.
pub fn state() -> JsValue {
    let state = json::object(&[
        ("game", NAME.into()),
        ("phase", "menu".into()),
        ("tick", 0.into()),
        ("score", 0.into()),
    ]);
    with(|hunt| {
        let attempt = hunt.attempt.as_ref();
        let is_visible = matches!(hunt.step, Step::Showing | Step::Judged(..)) && !hunt.is_paused;
        for (key, value) in [
            ("phase", hunt.phase().into()),
            ("step", hunt.step.name().into()),
            ("tick", hunt.ticks.into()),
            ("score", hunt.words_right.into()),
            ("stage", attempt.and_then(|it| it.stage).map_or(JsValue::NULL, Into::into)),
            (
                "word",
                hunt.card
                    .as_ref()
                    .filter(|_| is_visible)
                    .map_or(JsValue::NULL, |it| it.word.as_str().into()),
            ),
        ] {
            json::set(&state, key, &value);
        }
    });
    state
}

pub fn stats() -> Stats {
    with(|hunt| hunt.meter.stats()).unwrap_or_else(|| Meter::default().stats())
}

impl Step {
    fn name(&self) -> &'static str {
        match self {
            Self::Starting => "starting",
            Self::Showing => "showing",
            Self::Typing => "typing",
            Self::Checking => "checking",
            Self::Judged(verdict, _) if verdict.correct => "right",
            Self::Judged(..) => "missed",
            Self::Failed(_) => "failed",
        }
    }
}

impl Hunt {
    fn phase(&self) -> &'static str {
        match &self.step {
            _ if self.is_paused => "paused",
            Step::Judged(verdict, _) if verdict.attempt.card.is_none() => "over",
            _ => "playing",
        }
    }

    /// How the word in hand is put: one with no meaning can only be flashed.
    fn prompt(&self) -> Prompt {
        let has_meaning =
            self.card.as_ref().is_some_and(|it| it.meaning_zh.is_some() || it.meaning_en.is_some());
        if self.prompt == Prompt::Meaning && !has_meaning { Prompt::Flash } else { self.prompt }
    }

    fn word(&self) -> &str {
        self.card.as_ref().map_or("", |card| &card.word)
    }
}
