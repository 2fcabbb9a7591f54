//! From phase to phase: starting, continuing, pausing, ending and leaving.

use shared::api::{DAILY, Ticket};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::{Driver, Phase, Sheet};
use crate::engine::clock::Clock;
use crate::engine::input::{self, Input, gamepad};
use crate::engine::random;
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
        self.begin_new(None, |stage, ticket| running::start::<S>(stage, config, ticket));
    }

    /// Continues a mode's saved run.
    pub fn continue_saved(&mut self, mode: &str) {
        if let Some(saved) = saves::slot(self.title, mode).read() {
            self.load(saved);
        }
    }

    /// Plays on from the end of a run.
    pub fn load(&mut self, run: JsValue) {
        self.resuming = (self.program.resume)(run);
        self.enter(Phase::Loading);
        self.load_a_slice();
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
        // A daily challenge can be played again, as practice, under another end to its id.
        let practice = run.id().rsplit_once('-').filter(|_| run.mode() == DAILY);
        let practice = practice
            .map(|(day, _)| Ticket { id: format!("{day}-{}", random::hex(1)), seed: run.seed() });
        if let Some(run) = self.run.take() {
            self.begin_new(practice, |stage, ticket| run.again(stage, ticket));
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
            Phase::Replay => self.set_playing(false),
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
            (self.keeper.finished)(run.is_result().then(|| run.to_json()));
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

    /// With a seed from the server if there is one to hand, and nothing else decides the seed.
    fn begin_new(
        &mut self,
        fixed: Option<Ticket>,
        start: impl FnOnce(&HtmlElement, Ticket) -> Box<dyn Running>,
    ) {
        let issued =
            if fixed.is_none() && self.seed.is_none() { (self.keeper.ticket)() } else { None };
        let (is_issued, seed) = (issued.is_some(), self.seed.unwrap_or_else(random::number));
        let run = start(
            &self.stage,
            fixed.or(issued).unwrap_or_else(|| Ticket { id: (self.keeper.new_id)(), seed }),
        );
        if is_issued {
            (self.keeper.begun)(run.id(), format!("{}.{}", self.title.name, run.mode()));
        }
        self.begin(run);
    }

    fn begin(&mut self, run: Box<dyn Running>) {
        let (device, taught) = (input::device(), self.taught().read().unwrap_or_default());
        self.view.lesson = json::get(&taught, device.name()).is_falsy().then_some(device);
        (self.view.met_bad_save, self.view.is_daily) = (false, run.mode() == DAILY);
        (self.run, self.clock, self.inputs) = (Some(run), Clock::default(), 0);
        self.saved_at = dom::now();
        self.configure();
        gamepad::watch();
        audio::rewind_music();
        self.enter(Phase::Playing);
        self.notice_the_end();
    }

    pub(super) fn enter(&mut self, phase: Phase) {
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
            Phase::Playing | Phase::Over | Phase::Replay => self.frames.request(),
            Phase::Menu | Phase::Loading | Phase::Paused => self.frames.cancel(),
        }
        refresh();
    }
}
