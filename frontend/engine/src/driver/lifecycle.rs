//! From phase to phase: starting, continuing, pausing, ending and leaving.

use platform::refresh::refresh;
use platform::{dom, json, random, settings};
use shared::api::{DAILY, PRACTICE, Ticket};
use wasm_bindgen::JsValue;

use super::Phase;
use super::lesson::Lesson;
use super::playback::Playback;
use super::state::{Driver, Play, State, Status, Stopped};
use crate::active_run::ActiveRun;
use crate::clock::Clock;
use crate::input::{Input, gamepad};
use crate::request::{NewGame, Sheet};
use crate::saves::Progress;
use crate::{audio, saves};

/// How much of a save is replayed between two frames.
const STEPS_PER_SLICE: u32 = 20_000;

/// The methods that are named after a [`Request`](crate::request::Request) do what it says.
impl Driver {
    pub fn start(&mut self, game: NewGame) {
        // A save that has just refused to load is no loss.
        let is_damaged = matches!(&self.state, State::Menu(Some(Stopped::SaveDamaged(progress)))
            if saves::has_progress(self.info, game.mode, progress));
        if !is_damaged && saves::would_be_replaced(self.info, game.mode) {
            self.show(Some(Sheet::ConfirmNewGame(game)));
        } else {
            self.begin_new(game.config, None);
        }
    }

    pub fn accept(&mut self, challenge: &JsValue) {
        let config = json::get(challenge, "config");
        match self
            .factory
            .mode(config.clone())
            .filter(|_| json::get(challenge, "rules") == self.info.rules)
        {
            Some(mode) => self.start(NewGame { mode, config }),
            None => self.enter(State::Menu(Some(Stopped::BadChallenge))),
        }
    }

    pub fn start_now(&mut self, game: NewGame) {
        if self.info.has_words {
            self.scorekeeper.finished(saves::take(self.info, game.mode, ""));
        }
        self.begin_new(game.config, None);
    }

    pub fn continue_saved(&mut self, mode: &str) {
        if let Some(saved) = saves::slot(self.info, mode).read() {
            self.load(saved);
        }
    }

    pub fn load(&mut self, run: JsValue) {
        let stored = Progress::of(&run);
        self.enter(match self.factory.load(run) {
            Some(loader) => State::Loading(loader, stored),
            None => State::Menu(Some(Stopped::SaveDamaged(stored))),
        });
        self.load_a_slice();
    }

    pub fn load_a_slice(&mut self) {
        let State::Loading(loader, _) = &mut self.state else { return };
        if loader.advance(STEPS_PER_SLICE) == Ok(false) {
            self.frames.request();
            refresh();
        } else if let State::Loading(loader, stored) =
            std::mem::replace(&mut self.state, State::Menu(None))
        {
            match loader.finish() {
                Ok(run) => {
                    self.begin(run, stored);
                    self.tell_of_resuming();
                }
                Err(_) => self.enter(State::Menu(Some(Stopped::SaveDamaged(stored)))),
            }
        }
    }

    pub fn restart(&mut self) {
        match &self.state {
            State::InRun(play) if play.run.is_worth_keeping() => {
                self.show(Some(Sheet::ConfirmRestart))
            }
            _ => self.restart_now(),
        }
    }

    pub fn restart_now(&mut self) {
        self.yield_to_another_tab();
        let State::InRun(Play { run, .. }) = &mut self.state else { return };
        run.record();
        if self.info.has_words && !run.is_over() && run.has_inputs() {
            self.scorekeeper.finished(Some(run.to_json()));
        }
        saves::forget(self.info, run.as_ref());
        let (config, practice) = (run.config(), daily_practice(run.as_ref()));
        self.begin_new(config, practice);
    }

    pub fn pause(&mut self) {
        // The moments since the last frame count too, or pausing between frames would stop the clock.
        self.catch_up(dom::now());
        self.notice_the_end();
        match self.state.phase() {
            Phase::Playing => {
                self.set_status(Status::Paused);
                self.save_and_hand_in();
            }
            Phase::Loading => self.leave(),
            Phase::Replay => self.control_replay(|replay| replay.set_playing(false)),
            Phase::Menu | Phase::Paused | Phase::Over => {}
        }
    }

    pub fn resume(&mut self) {
        if self.state.phase() == Phase::Paused {
            self.yield_to_another_tab();
            self.set_status(Status::Playing);
            self.tell_of_resuming();
        }
    }

    fn tell_of_resuming(&mut self) {
        if let Some(play) = self.state.playing() {
            play.run.resume(dom::now());
        }
    }

    pub fn play_on(&mut self, action: &'static str) {
        let State::InRun(Play { run, .. }) = &mut self.state else { return };
        run.input(Input::Press(action), dom::now());
        if !run.is_over() {
            self.set_status(Status::Playing);
            self.save();
        }
    }

    pub fn leave(&mut self) {
        if self.state.phase() == Phase::Playing {
            self.save_and_hand_in();
        }
        if let State::InRun(Play { run, .. }) = &self.state
            && self.info.has_words
            && !(settings::AUTO_SAVE.is_on() || run.is_over())
        {
            self.scorekeeper.finished(run.has_inputs().then(|| run.to_json()));
            saves::forget(self.info, run.as_ref());
        }
        self.enter(State::Menu(None));
    }

    pub fn show(&mut self, sheet: Option<Sheet>) {
        self.pause();
        self.sheet = sheet;
        refresh();
    }

    /// Does nothing if this release cannot play the run.
    pub fn watch(&mut self, run: JsValue) {
        if let Some(player) = self.factory.watch(run) {
            self.enter(State::Replay(Playback::new(player)));
            self.configure();
            self.control_replay(|replay| replay.set_playing(true));
        }
    }

    /// Changes the replay, and starts its frames again if they had stopped.
    pub fn control_replay(&mut self, change: impl FnOnce(&mut Playback)) {
        if let State::Replay(playback) = &mut self.state {
            change(playback);
            self.clock.start(dom::now());
            self.frames.request();
            refresh();
        }
    }

    /// Plays the ticks and the key repeats that are due.
    pub fn catch_up(&mut self, now: f64) {
        if let Some(Play { run, .. }) = self.state.playing() {
            run.advance(self.clock.ticks_due(now), now);
            run.input(Input::Repeat, now);
        }
    }

    pub fn notice_the_end(&mut self) {
        if !self.state.playing().is_some_and(|play| play.run.is_over()) {
            return;
        }
        self.yield_to_another_tab();
        let State::InRun(play) = &mut self.state else { return };
        let (json, can_go_on) = (play.run.to_json(), play.run.can_go_on());
        // A victory that was saved to be played on from was counted when it happened.
        let was_counted = can_go_on && Progress::of(&json) == play.stored;
        play.run.record();
        self.scorekeeper.finished((play.run.is_result() && !was_counted).then_some(json));
        if let Some(lesson) = play.lesson.take() {
            lesson.finish();
        }
        if can_go_on && settings::AUTO_SAVE.is_on() {
            self.save();
        } else {
            saves::forget(self.info, play.run.as_ref());
            play.has_ended_here = true;
        }
        self.set_status(Status::Ending { pressed_at: f64::MIN });
    }

    pub fn save(&mut self) {
        self.yield_to_another_tab();
        let State::InRun(play) = &mut self.state else { return };
        play.saved_at = dom::now();
        play.run.record();
        // Answers must not be lost: with a closed tab, or with the save of another tab's game.
        if self.info.has_words && play.run.has_inputs() {
            let replaced = saves::take(self.info, play.run.mode(), play.run.id());
            replaced.into_iter().for_each(|it| self.scorekeeper.finished(Some(it)));
        }
        if settings::AUTO_SAVE.is_on() || self.info.has_words {
            play.stored = saves::save(self.info, play.run.as_ref());
        }
    }

    /// The player may never come back to it, and a teacher should see the answers so far.
    fn save_and_hand_in(&mut self) {
        self.save();
        if let State::InRun(Play { run, .. }) = &self.state
            && self.info.has_words
            && run.is_worth_keeping()
        {
            self.scorekeeper.saved(run.to_json());
        }
    }

    /// Goes back to the menu, leaving the run uncounted, if another tab has played it on or ended it.
    fn yield_to_another_tab(&mut self) {
        if let State::InRun(Play { run, stored, has_ended_here: false, .. }) = &self.state
            && saves::is_played_elsewhere(self.info, run.as_ref(), stored)
        {
            self.enter(State::Menu(Some(Stopped::PlayedElsewhere)));
        }
    }

    /// Unless `ticket` or the address decides the seed, it is one from the server if there is one to hand.
    pub fn begin_new(&mut self, config: JsValue, ticket: Option<Ticket>) {
        if !self.scorekeeper.may_begin(self.info.has_words) {
            return self.enter(State::Menu(None));
        }
        let is_practice = self.fixed_seed.is_some() || self.factory.is_practice(config.clone());
        let is_free = ticket.is_none() && !is_practice && !self.info.has_words;
        let issued = if is_free { self.scorekeeper.ticket() } else { None };
        let is_issued = issued.is_some();
        let unranked = || {
            let id = self.scorekeeper.new_id();
            let id = if is_practice { format!("{id}-{PRACTICE}") } else { id };
            Ticket { id, seed: self.fixed_seed.unwrap_or_else(random::number) }
        };
        let run = self.factory.start(config, ticket.or(issued).unwrap_or_else(unranked));
        if is_issued {
            self.scorekeeper.begun(run.id(), format!("{}.{}", self.info.name, run.mode()));
        }
        self.begin(run, Progress::default());
    }

    fn begin(&mut self, run: Box<dyn ActiveRun>, stored: Progress) {
        let (is_daily, lesson) =
            (run.mode() == DAILY, Lesson::begin(self.info, self.devices.in_hand()));
        let (status, saved_at, has_lesson) = (Status::Playing, dom::now(), lesson.is_some());
        self.state =
            State::InRun(Play { run, status, stored, saved_at, has_ended_here: false, lesson });
        self.clock = Clock::default();
        // A lesson may take room from the game, which would then be drawn twice.
        if has_lesson {
            self.configure_unseen()
        } else {
            self.configure()
        }
        gamepad::watch(self.devices);
        audio::rewind_music();
        self.set_status(Status::Playing);
        // A challenge's attempt is spent as it begins, so a reload before any move must find it.
        if is_daily {
            self.save();
        }
        self.notice_the_end();
    }
}

/// A daily challenge can be played again as practice, with the same seed and another end to its id.
fn daily_practice(run: &dyn ActiveRun) -> Option<Ticket> {
    let first_try = run.id().trim_end_matches(PRACTICE).trim_end_matches('-');
    let (day, _) = first_try.rsplit_once('-').filter(|_| run.mode() == DAILY)?;
    Some(Ticket { id: format!("{day}-{}-{PRACTICE}", random::hex(1)), seed: run.seed() })
}
