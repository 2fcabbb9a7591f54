//! From phase to phase: starting, continuing, pausing, ending and leaving.

use super::{Driver, Phase, Sheet};
use crate::engine::clock::Clock;
use crate::engine::input::{self, Input, gamepad};
use crate::engine::refresh::refresh;
use crate::engine::running::{self, Running};
use crate::engine::scene::{ConfigOf, Scene};
use crate::engine::storage::Slot;
use crate::engine::{audio, dom, json, options, saves};

/// How much of a save is replayed between two frames.
const STEPS_PER_SLICE: u32 = 20_000;

impl Driver {
    /// Starts a new run.
    pub fn start<S: Scene>(&mut self, config: ConfigOf<S>) {
        self.begin(running::start::<S>(&self.stage, config, self.next_seed()));
    }

    /// Continues a mode's saved run.
    pub fn continue_saved(&mut self, mode: &str) {
        if let Some(saved) = saves::slot(self.title, mode).read() {
            self.resuming = (self.resume)(saved);
            self.enter(Phase::Loading);
            self.load_a_slice();
        }
    }

    pub(super) fn load_a_slice(&mut self) {
        let Some(mut resuming) = self.resuming.take() else { return self.refuse_save() };
        if resuming.advance(STEPS_PER_SLICE) == Ok(false) {
            self.view.progress = resuming.progress();
            self.resuming = Some(resuming);
            self.frames.request();
            return refresh();
        }
        match resuming.finish(&self.stage) {
            Ok(run) => self.begin(run),
            Err(_) => self.refuse_save(),
        }
    }

    fn refuse_save(&mut self) {
        self.leave();
        self.view.met_bad_save = true;
    }

    /// Starts the same mode again, asking first if the present run is worth keeping.
    pub fn restart(&mut self) {
        if self.run.as_ref().is_some_and(|run| run.is_worth_keeping()) {
            self.show(Some(Sheet::ConfirmRestart));
        } else {
            self.restart_now();
        }
    }

    pub fn restart_now(&mut self) {
        let Some(run) = &mut self.run else { return };
        run.record();
        saves::forget(self.title, run.as_ref());
        let seed = self.next_seed();
        if let Some(run) = self.run.take() {
            self.begin(run.again(&self.stage, seed));
        }
    }

    /// Stops time because the player asked, or is no longer there.
    pub fn interrupt(&mut self) {
        // The moments since the last frame count too, or pausing between frames would stop the clock.
        self.catch_up(dom::now());
        self.notice_the_end();
        match self.view.phase {
            Phase::Playing => {
                self.enter(Phase::Paused);
                self.save();
            }
            Phase::Loading => self.leave(),
            Phase::Menu | Phase::Paused | Phase::Over => {}
        }
    }

    pub fn resume(&mut self) {
        if self.view.phase == Phase::Paused {
            self.enter(Phase::Playing);
        }
    }

    /// Gives a run that is over an action that reopens it.
    pub fn play_on(&mut self, action: &'static str) {
        let Some(run) = &mut self.run else { return };
        run.input(Input::Press(action), dom::now());
        if !run.is_over() {
            self.enter(Phase::Playing);
            self.save();
        }
    }

    /// Goes back to the menu, keeping the save.
    pub fn leave(&mut self) {
        if self.view.phase == Phase::Playing {
            self.save();
        }
        (self.run, self.resuming, self.view.lesson) = (None, None, None);
        self.enter(Phase::Menu);
    }

    pub(super) fn notice_the_end(&mut self) {
        let Some(run) = &mut self.run else { return };
        if self.view.phase == Phase::Playing && run.is_over() {
            run.record();
            saves::forget(self.title, run.as_ref());
            self.end_lesson();
            self.enter(Phase::Over);
        }
    }

    pub(super) fn save(&mut self) {
        self.saved_at = dom::now();
        let Some(run) = &mut self.run else { return };
        run.record();
        if options::AUTO_SAVE.is_on() {
            saves::save(self.title, run.as_ref());
        }
    }

    pub(super) fn end_lesson(&mut self) {
        if let Some(device) = self.view.lesson.take() {
            let taught = self.taught().read().unwrap_or_else(|| json::object(&[]));
            json::set(&taught, device.name(), &true.into());
            self.taught().write(&taught);
            refresh();
        }
    }

    /// The devices whose controls this game has taught.
    fn taught(&self) -> Slot {
        Slot::new(&format!("{}.taught", self.title.name), 1)
    }

    fn next_seed(&self) -> u32 {
        self.seed.unwrap_or_else(running::random)
    }

    fn begin(&mut self, run: Box<dyn Running>) {
        let (device, taught) = (input::device(), self.taught().read().unwrap_or_default());
        self.view.lesson = json::get(&taught, device.name()).is_falsy().then_some(device);
        self.view.met_bad_save = false;
        (self.run, self.clock, self.inputs) = (Some(run), Clock::default(), 0);
        self.saved_at = dom::now();
        self.configure();
        gamepad::watch();
        audio::rewind_music();
        self.enter(Phase::Playing);
        self.notice_the_end();
    }

    fn enter(&mut self, phase: Phase) {
        (self.view.phase, self.view.sheet, self.view.outcome) = (phase, None, None);
        self.entered_at = dom::now();
        self.clock.start(self.entered_at);
        self.meter.rest();
        // Whatever is down now may come up unseen, so nothing stays held across a change of phase.
        self.held.clear();
        if let Some(run) = &mut self.run {
            run.input(Input::Reset, self.entered_at);
        }
        audio::set_music((phase == Phase::Playing).then_some(self.title.name));
        match phase {
            Phase::Playing | Phase::Over => self.frames.request(),
            Phase::Menu | Phase::Loading | Phase::Paused => self.frames.cancel(),
        }
        refresh();
    }
}
