//! The driver's data. Its behaviour is in `lifecycle`, `frame` and `controls`.

use js_sys::Object;
use platform::i18n::T;
use platform::refresh::refresh;
use platform::{dom, json, settings, storage};
use shared::api::{DAILY, PRACTICE, Ticket};
use wasm_bindgen::{JsCast, JsValue};

use super::lesson::Lesson;
use super::playback::Playback;
use super::{Phase, View};
use crate::active_run::ActiveRun;
use crate::audio;
use crate::clock::Clock;
use crate::frames::{Frames, Resizes};
use crate::game_info::GameInfo;
use crate::input::bindings::Bindings;
use crate::input::held::Held;
use crate::input::{Devices, Input};
use crate::meter::Meter;
use crate::request::Sheet;
use crate::save_loader::SaveLoader;
use crate::saves::Progress;
use crate::scene::ResultCard;
use crate::scene_factory::SceneFactory;

/// Deals with the server over runs, for the driver. No method may wait.
pub trait Scorekeeper {
    /// Whether the player is allowed another game, with or without words.
    fn may_begin(&self, has_words: bool) -> bool;
    /// A seed for a ranked run, if there is one to hand.
    fn ticket(&self) -> Option<Ticket>;
    /// An id for a run with no ticket.
    fn new_id(&self) -> String;
    /// The run with a ticket's id has begun, in place of the save with this name.
    fn begun(&self, id: &str, save: String);
    /// A run with words has been paused or left, and is saved. Its answers should count.
    fn saved(&self, run: JsValue);
    /// A run has ended, or one with words has been given up. It is `None` if this end is no result.
    fn finished(&self, run: Option<JsValue>);
}

/// Each [`Phase`], with its data.
pub enum State {
    /// With the reason why the last game would not go on, if there is one.
    Menu(Option<Stopped>),
    /// With how far the save had got.
    Loading(Box<dyn SaveLoader>, Progress),
    /// Playing, paused or over.
    InRun(Play),
    Replay(Playback),
}

pub enum Stopped {
    /// The save that had got this far would not load.
    SaveDamaged(Progress),
    PlayedElsewhere,
    BadChallenge,
}

/// A run that is on screen.
pub struct Play {
    pub run: Box<dyn ActiveRun>,
    pub status: Status,
    /// How far the run had got when this tab last loaded or saved it, and when that was.
    pub stored: Progress,
    pub saved_at: f64,
    /// Whether it is this tab that has noted the run as ended.
    pub has_ended_here: bool,
    pub lesson: Option<Lesson>,
}

pub enum Status {
    Playing,
    Paused,
    /// The run is over, and its last frame is still uncovered.
    Ending {
        /// When an action's key was last pressed.
        pressed_at: f64,
    },
    /// The result is on show.
    Over(Box<ResultCard>),
}

pub struct Driver {
    pub info: &'static GameInfo,
    pub devices: &'static Devices,
    pub factory: Box<dyn SceneFactory>,
    pub scorekeeper: Box<dyn Scorekeeper>,
    /// The seed of every run, if the address names one.
    pub fixed_seed: Option<u32>,
    pub state: State,
    /// When the present phase began.
    pub entered_at: f64,
    pub sheet: Option<Sheet>,
    pub shows_state_panel: bool,
    pub bindings: Bindings,
    pub held: Held,
    pub clock: Clock,
    pub meter: Meter,
    /// Copies of the two settings that every frame reads.
    pub shows_stats: bool,
    pub target_fps: u32,
    pub autosave_ms: f64,
    pub frames: Frames,
    pub resizes: Resizes,
}

impl State {
    pub fn phase(&self) -> Phase {
        match self {
            Self::Menu(_) => Phase::Menu,
            Self::Loading(..) => Phase::Loading,
            Self::InRun(play) => match play.status {
                Status::Playing => Phase::Playing,
                Status::Paused => Phase::Paused,
                Status::Ending { .. } | Status::Over(_) => Phase::Over,
            },
            Self::Replay(_) => Phase::Replay,
        }
    }

    /// The run, while time is passing in it.
    pub fn playing(&mut self) -> Option<&mut Play> {
        match self {
            Self::InRun(play @ Play { status: Status::Playing, .. }) => Some(play),
            _ => None,
        }
    }
}

impl Driver {
    pub fn view(&self) -> View {
        let mut view = View {
            phase: self.state.phase(),
            sheet: self.sheet.clone(),
            shows_state_panel: self.shows_state_panel,
            ..View::default()
        };
        match &self.state {
            State::Menu(None) => {}
            State::Menu(Some(Stopped::SaveDamaged(_))) => view.notice = Some(T::SaveDamaged),
            State::Menu(Some(Stopped::PlayedElsewhere)) => view.notice = Some(T::PlayedElsewhere),
            State::Menu(Some(Stopped::BadChallenge)) => view.notice = Some(T::BadChallenge),
            State::Loading(loader, _) => view.progress = loader.progress(),
            State::InRun(Play { run, status, lesson, .. }) => {
                (view.is_daily, view.is_practice) =
                    (run.mode() == DAILY, run.id().contains(PRACTICE));
                view.lesson = lesson.as_ref().map(|it| it.device);
                if view.phase == Phase::Paused {
                    view.pause_notes = run.pause_notes();
                }
                if let Status::Over(card) = status {
                    view.result = Some(ResultCard::clone(card));
                }
            }
            State::Replay(playback) => view.replay = playback.view(),
        }
        view
    }

    /// Adds the game's state to what `window.recess.state()` returns.
    pub fn describe(&self, target: &JsValue) {
        let (game, own_phase) = match &self.state {
            State::InRun(Play { run, status: Status::Playing, .. }) => (run.state(), run.phase()),
            State::InRun(Play { run, .. }) => (run.state(), None),
            State::Replay(playback) => (playback.player.state(), None),
            State::Menu(_) | State::Loading(..) => (JsValue::UNDEFINED, None),
        };
        Object::assign(target.unchecked_ref::<Object>(), game.unchecked_ref::<Object>());
        json::set(target, "game", &self.info.name.into());
        json::set(target, "phase", &own_phase.unwrap_or(self.state.phase().name()).into());
    }

    /// Takes up new settings, bindings or a new size.
    pub fn configure(&mut self) {
        self.configure_unseen();
        match &mut self.state {
            State::InRun(Play { run, .. }) => run.draw(dom::now()),
            State::Replay(Playback { player, .. }) => player.draw(dom::now()),
            State::Menu(_) | State::Loading(..) => {}
        }
    }

    /// Likewise, but leaves the drawing to the next frame.
    pub fn configure_unseen(&mut self) {
        self.resizes.arrived();
        audio::load(self.info.name);
        self.bindings = self.info.action_set().bindings();
        self.shows_stats = settings::SHOW_STATS.is_on();
        self.target_fps = settings::TARGET_FPS.number();
        self.autosave_ms = settings::AUTO_SAVE_INTERVAL.number().into();
        match &mut self.state {
            State::InRun(Play { run, .. }) => run.configure(),
            State::Replay(Playback { player, .. }) => player.configure(),
            State::Menu(_) | State::Loading(..) => {}
        }
    }

    pub fn enter(&mut self, state: State) {
        self.state = state;
        self.phase_changed();
    }

    /// Changes the phase of the run on screen.
    pub fn set_status(&mut self, status: Status) {
        if let State::InRun(play) = &mut self.state {
            play.status = status;
            self.phase_changed();
        }
    }

    fn phase_changed(&mut self) {
        let phase = self.state.phase();
        (self.sheet, self.entered_at) = (None, dom::now());
        self.clock.start(self.entered_at);
        self.meter.rest();
        // Whatever is down now may come up unseen, so nothing stays held across a change of phase.
        self.held.clear();
        if let State::InRun(play) = &mut self.state {
            play.run.input(Input::Reset, self.entered_at);
        }
        audio::set_music(self.state.playing().map(|play| play.run.music()));
        if matches!(phase, Phase::Paused | Phase::Over) {
            storage::ask_to_persist();
        }
        match phase {
            Phase::Playing | Phase::Over | Phase::Replay => self.frames.request(),
            Phase::Menu | Phase::Loading | Phase::Paused => self.frames.cancel(),
        }
        refresh();
    }
}
