//! Runs the game on the open page: its phases, its frame loop and its saves.
//!
//! Yew hears of a change of phase through [`refresh`], and never of a tick.

mod controls;
mod lifecycle;
mod playback;

use std::cell::RefCell;

use gloo::events::EventListener;
use gloo::utils::{document, window};
use js_sys::Object;
use shared::api::Ticket;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use super::clock::Clock;
use super::frames::{Frames, Resizes};
use super::input::bindings::Bindings;
use super::input::held::Held;
use super::input::{Device, Input, pointer};
use super::meter::{Meter, Stats};
use super::refresh::refresh;
use super::running::{Resuming, Running};
use super::scene::Outcome;
use super::title::{Program, Title};
use super::watching::Watching;
use super::{audio, dom, json, options};

use playback::Playback;

/// How long the last frame of a game stays uncovered, so that a late key press dismisses nothing.
const ENDING_MS: f64 = 900.0;
/// How long a first game shows its controls, or for how many presses and strokes.
const LESSON_MS: f64 = 8000.0;
const LESSON_INPUTS: u32 = 12;

/// Where the player is in a game's page.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Menu,
    /// A save is being replayed.
    Loading,
    Playing,
    Paused,
    Over,
    /// A finished run is being watched.
    Replay,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["menu", "loading", "playing", "paused", "over", "replay"][self as usize]
    }
}

/// A dialog that covers whatever the phase shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    Help,
    Settings,
    ConfirmRestart,
}

/// All that the page needs to know.
#[derive(Clone, Default)]
pub struct View {
    pub phase: Phase,
    pub sheet: Option<Sheet>,
    /// How much of a save has been replayed, in per cent.
    pub progress: u32,
    /// The result, once it is time to show it.
    pub outcome: Option<Outcome>,
    /// The device whose controls are being taught.
    pub lesson: Option<Device>,
    pub shows_state: bool,
    /// Whether the last attempt to continue met a save that would not play.
    pub met_bad_save: bool,
    pub is_daily: bool,
    pub playback: Playback,
}

/// Whoever deals with the server over runs. None of these may wait.
pub struct Scorekeeper {
    /// A seed for a ranked run.
    pub ticket: fn() -> Option<Ticket>,
    /// An id for any other.
    pub new_id: fn() -> String,
    /// The run with a ticket's id has begun, in place of this save.
    pub begun: fn(&str, String),
    /// A run has ended. It is `None` if this end is no result.
    pub finished: fn(Option<JsValue>),
}

/// The open game.
pub struct Driver {
    title: &'static Title,
    program: &'static Program,
    keeper: Scorekeeper,
    stage: HtmlElement,
    /// The seed of every run, if the address names one.
    seed: Option<u32>,
    view: View,
    run: Option<Box<dyn Running>>,
    resuming: Option<Box<dyn Resuming>>,
    watching: Option<Box<dyn Watching>>,
    bindings: Bindings,
    held: Held,
    clock: Clock,
    meter: Meter,
    target_fps: u32,
    autosave_ms: f64,
    /// When the present phase began, and when the run was last saved.
    entered_at: f64,
    saved_at: f64,
    /// When an action's key was last pressed after the end of the game.
    late_press_at: f64,
    /// When the lesson began, and the presses and strokes since.
    taught_from: f64,
    inputs: u32,
    frames: Frames,
    resizes: Resizes,
    _listeners: Vec<EventListener>,
}

thread_local! {
    static DRIVER: RefCell<Option<Driver>> = const { RefCell::new(None) };
}

/// Acts on the open game, if there is one.
pub fn with<R>(action: impl FnOnce(&mut Driver) -> R) -> Option<R> {
    DRIVER.with(|driver| driver.try_borrow_mut().ok()?.as_mut().map(action))
}

/// Puts the open game out of reach for good, so that after a panic it cannot play on or save.
pub fn freeze() {
    DRIVER.with(|driver| std::mem::forget(driver.try_borrow_mut()));
}

/// Opens a game, at its menu, on a stage that holds its `screen`.
pub fn open(program: &'static Program, keeper: Scorekeeper, stage: HtmlElement, seed: Option<u32>) {
    let title = program.title;
    let mut listeners = pointer::listen(&stage);
    let interrupt = |_: &_| _ = with(Driver::interrupt);
    listeners.push(dom::on(&window(), "blur", interrupt));
    listeners.push(dom::on(&window(), "pagehide", interrupt));
    listeners.push(dom::on(&document(), "visibilitychange", interrupt));
    let mut driver = Driver {
        title,
        program,
        keeper,
        seed,
        view: View::default(),
        run: None,
        resuming: None,
        watching: None,
        bindings: Bindings::load(title),
        held: Held::default(),
        clock: Clock::default(),
        meter: Meter::default(),
        target_fps: 0,
        autosave_ms: 0.0,
        entered_at: 0.0,
        saved_at: 0.0,
        late_press_at: f64::MIN,
        taught_from: 0.0,
        inputs: 0,
        frames: Frames::new(|now| _ = with(|driver| driver.frame(now))),
        resizes: Resizes::new(&dom::find(&stage, ".fit"), || _ = with(Driver::configure)),
        stage,
        _listeners: listeners,
    };
    driver.configure();
    DRIVER.set(Some(driver));
}

/// Saves and closes the open game.
pub fn close() {
    with(Driver::leave);
    DRIVER.set(None);
}

pub fn view() -> View {
    with(|driver| driver.view.clone()).unwrap_or_default()
}

pub fn stats() -> Stats {
    with(|driver| driver.meter.stats()).unwrap_or_else(|| Meter::default().stats())
}

/// A copy of the game's state as a plain object. Outside a game, `game` is null.
pub fn state() -> JsValue {
    let state = json::object(&[
        ("game", JsValue::NULL),
        ("phase", Phase::Menu.name().into()),
        ("tick", 0.into()),
        ("score", 0.into()),
    ]);
    with(|driver| {
        let mut phase = driver.view.phase.name();
        if let Some(run) = &driver.run {
            Object::assign(state.unchecked_ref::<Object>(), run.state().unchecked_ref::<Object>());
            phase = run.phase().filter(|_| driver.view.phase == Phase::Playing).unwrap_or(phase);
        }
        if let Some(watching) = &driver.watching {
            Object::assign(
                state.unchecked_ref::<Object>(),
                watching.state().unchecked_ref::<Object>(),
            );
        }
        json::set(&state, "game", &driver.title.name.into());
        json::set(&state, "phase", &phase.into());
    });
    state
}

impl Driver {
    pub fn phase(&self) -> Phase {
        self.view.phase
    }

    /// Takes up new settings, bindings or a new size.
    pub fn configure(&mut self) {
        self.resizes.arrived();
        audio::load(self.title.name);
        self.bindings = Bindings::load(self.title);
        self.target_fps = options::TARGET_FPS.number();
        self.autosave_ms = options::AUTO_SAVE_INTERVAL.number().into();
        if let Some(run) = &mut self.run {
            run.configure();
            run.draw(dom::now());
        }
        if let Some(watching) = &mut self.watching {
            watching.configure();
            watching.draw(dom::now());
        }
    }

    /// Opens a sheet, pausing the game, or closes the open one.
    pub fn show(&mut self, sheet: Option<Sheet>) {
        self.interrupt();
        self.view.sheet = sheet;
        refresh();
    }

    /// Shows or hides the developer panel.
    pub fn toggle_state_panel(&mut self) {
        self.view.shows_state ^= true;
        refresh();
    }

    /// Plays the ticks and the key repeats that are due.
    fn catch_up(&mut self, now: f64) {
        if let (Phase::Playing, Some(run)) = (self.view.phase, &mut self.run) {
            run.advance(self.clock.ticks_due(now), now);
            run.input(Input::Repeat, now);
        }
    }

    fn frame(&mut self, now: f64) {
        self.frames.arrived();
        if self.view.phase == Phase::Loading {
            return self.load_a_slice();
        } else if self.view.phase == Phase::Replay {
            return self.play_back(now);
        }
        let began = dom::now();
        self.catch_up(now);
        let Some(run) = &mut self.run else { return };
        let is_drawn = self.clock.should_draw(now, self.target_fps);
        if is_drawn {
            run.draw(now);
        }

        let in_phase_ms = began - self.entered_at;
        let has_let_go = began - self.late_press_at >= ENDING_MS / 2.0;
        if self.view.phase == Phase::Over && in_phase_ms >= ENDING_MS && has_let_go {
            self.view.outcome = Some(run.outcome());
            self.meter.rest();
            return refresh();
        }
        // The lesson waits for any phase of the game's own, such as a setup.
        if run.phase().is_some() {
            (self.taught_from, self.inputs) = (began, 0);
        }
        self.notice_the_end();
        if in_phase_ms.min(began - self.taught_from) >= LESSON_MS || self.inputs >= LESSON_INPUTS {
            self.end_lesson();
        }
        if self.view.phase == Phase::Playing && began - self.saved_at >= self.autosave_ms {
            self.save();
        }
        self.frames.request();
        self.meter.record(now, dom::now() - began, is_drawn);
    }
}
