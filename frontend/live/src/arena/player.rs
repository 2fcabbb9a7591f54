//! One match on screen: its clock, its phase, and the player's input.

use engine::audio;
use engine::clock::TICK_MS;
use engine::driver::Lesson;
use engine::frames::Resizes;
use engine::input::bindings::{BACK, CANCEL, PAUSE, RESTART};
use engine::input::{Device, DeviceEvent, Devices, Input, gamepad, pointer};
use gloo::events::EventListener;
use platform::refresh::refresh;
use platform::{dom, json};
use shared::live::protocol::{FromPlayer, ToPlayer};
use shared::quiz::Answers;
use shared::run::ticks;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::controls::Controls;
use super::game::ArenaGame;
use super::table::Table;
use crate::room_state::RoomState;

/// The others are shown this far in the past, so that their logs have come and they move smoothly.
const RIVALS_DELAY_TICKS: u32 = ticks(400);
/// How long the end of a game stays on screen.
const ENDING_MS: f64 = 1200.0;

/// What the page shows of a match.
#[derive(Clone, Copy, PartialEq)]
pub enum MatchPhase {
    /// With the seconds that are left.
    Countdown(u32),
    Running,
    /// The result is out, and the last moments are still showing.
    Ending,
    Over,
}

/// All that the page draws a match from.
pub struct ArenaView {
    pub game: &'static dyn ArenaGame,
    /// It changes when the markup must be made afresh.
    pub key: String,
    pub seats: Vec<u32>,
    pub phase: MatchPhase,
    /// Whether this page has a seat, and whether that seat's game is on the stage.
    pub has_seat: bool,
    pub is_playing: bool,
    pub shows_menu: bool,
    /// The device whose controls are being taught.
    pub lesson: Option<Device>,
}

pub struct ArenaPlayer {
    game: &'static dyn ArenaGame,
    devices: &'static Devices,
    table: Box<dyn Table>,
    seed: u32,
    has_seat: bool,
    is_stored: bool,
    /// The clock's time at the first tick. It is the earliest that any message has implied, so that the game
    /// is behind the server's by the quickest trip, and never ahead of it.
    origin: f64,
    phase: MatchPhase,
    is_playing: bool,
    /// When the server said that the player is out, and that the match is over, by the page's clock.
    out_at: Option<f64>,
    over_at: Option<f64>,
    shows_menu: bool,
    controls: Controls,
    lesson: Option<Lesson>,
    /// `None` until the markup is in the page.
    listeners: Option<(Resizes, Vec<EventListener>)>,
}

impl ArenaPlayer {
    /// `briefing` is a [`ToPlayer::Arena`], which must then go to [`Self::receive`] too.
    pub fn new(
        game: &'static dyn ArenaGame,
        devices: &'static Devices,
        briefing: &ToPlayer,
        seat: Option<u32>,
        is_stored: bool,
    ) -> Option<Self> {
        let ToPlayer::Arena { setup, seats, deliveries, .. } = briefing else { return None };
        let has_seat = deliveries.is_some();
        audio::rewind_music();
        Some(Self {
            table: game.table(setup, seats, seat.filter(|_| has_seat))?,
            game,
            devices,
            seed: setup.seed,
            has_seat,
            is_stored,
            origin: f64::MAX,
            phase: MatchPhase::Countdown(0),
            is_playing: has_seat,
            out_at: None,
            over_at: None,
            shows_menu: false,
            controls: Controls::new(game.info()),
            lesson: Lesson::begin(game.info(), devices.in_hand()).filter(|_| has_seat),
            listeners: None,
        })
    }

    /// Whether a briefing is about the match that is on screen, from the same point of view.
    pub fn is_of(&self, briefing: &ToPlayer) -> bool {
        matches!(briefing, ToPlayer::Arena { setup, deliveries, .. } if setup.seed == self.seed && deliveries.is_some() == self.has_seat)
    }

    pub fn view(&self) -> Option<ArenaView> {
        let &Self { game, phase, has_seat, is_playing, shows_menu, .. } = self;
        let (key, seats) = (format!("{} {has_seat}", self.seed), self.table.seats());
        let lesson = self.lesson.as_ref().map(|it| it.device);
        (phase != MatchPhase::Over).then_some(ArenaView {
            game,
            key,
            seats,
            phase,
            has_seat,
            is_playing,
            shows_menu,
            lesson,
        })
    }

    pub fn receive(&mut self, message: &ToPlayer, state: &RoomState, clock: f64) {
        let now = dom::now();
        match message {
            ToPlayer::Arena { elapsed_ms, seats, deliveries, .. } => {
                self.origin = self.origin.min(clock - f64::from(*elapsed_ms));
                deliveries.iter().for_each(|it| self.table.deliver(0, it, now));
                self.table.extend(seats, now);
                self.table.send_again();
            }
            ToPlayer::Logs { tick, seats } => {
                self.origin = self.origin.min(clock - f64::from(*tick) * TICK_MS);
                self.table.extend(seats, now);
            }
            ToPlayer::Delivery { first, commands } => self.table.deliver(*first, commands, now),
            &ToPlayer::Attack { attack } if !gloo::utils::document().hidden() => {
                self.table.fly(attack)
            }
            _ => {}
        }
        // The standings of a new round come before its briefing, and are not about this match.
        if let Some(round) = state.round.as_ref().filter(|_| self.over_at.is_none()) {
            self.over_at = round.over.then_some(now);
            // One who gives up has no ending to watch.
            let has_quit = state.own().is_some_and(|it| it.quit);
            let out_at = if has_quit { f64::MIN } else { now };
            self.out_at = self.out_at.or((!round.playing).then_some(out_at));
        }
    }

    pub fn own_answers(&self) -> Option<Answers> {
        self.table.own_answers()
    }

    /// The socket has closed.
    pub fn cut_off(&mut self) {
        self.table.cut_off();
    }

    pub fn outgoing(&mut self) -> Vec<FromPlayer> {
        let batches = self.table.outgoing().into_iter().filter(|_| self.out_at.is_none());
        batches.map(|batch| FromPlayer::Play { seed: self.seed, batch }).collect()
    }

    pub fn attach(&mut self, root: HtmlElement, on_resize: impl Fn() + Clone + 'static) {
        self.table.attach(&root, self.devices);
        let listeners = pointer::listen(self.devices, &dom::find(&root, ".stage"));
        self.listeners = Some((Resizes::new(&dom::find(&root, ".minis"), on_resize), listeners));
        audio::load(self.game.info().name);
        gamepad::watch(self.devices);
    }

    pub fn configure(&mut self) {
        if let Some((resizes, _)) =
            self.listeners.as_mut().filter(|_| self.phase != MatchPhase::Over)
        {
            resizes.arrived();
            self.table.configure(self.is_playing);
        }
    }

    pub fn show_menu(&mut self, is_shown: bool) {
        (self.shows_menu, self.controls) = (is_shown, Controls::new(self.game.info()));
        self.table.input(Input::Reset, dom::now());
        refresh();
    }

    /// Whether a clock that runs in this page should wait.
    pub fn is_held_up(&self) -> bool {
        self.shows_menu || self.listeners.is_none()
    }

    /// Returns whether another frame is needed.
    pub fn frame(&mut self, clock: f64, now: f64) -> bool {
        self.follow_phase(clock, dom::now());
        if self.phase == MatchPhase::Over {
            self.listeners = None;
            return false;
        }
        if self.takes_commands() {
            self.table.advance_to(self.tick(clock), now);
            self.table.input(Input::Repeat, now);
        }
        let delay = if self.is_stored { 0 } else { RIVALS_DELAY_TICKS };
        self.table.draw(self.tick(clock).saturating_sub(delay), self.is_playing, now);
        true
    }

    /// Returns whether the event was used. Input takes effect at once, without waiting for a frame.
    pub fn device_event(&mut self, event: DeviceEvent, clock: f64) -> bool {
        let is_listening = self.is_playing && !self.shows_menu && self.listeners.is_some();
        let Some(inputs) = is_listening.then(|| self.controls.translate(event)).flatten() else {
            return false;
        };
        let now = dom::now();
        for input in inputs {
            match input {
                Input::Press(CANCEL) if self.table.cancel() => {}
                Input::Press(PAUSE | BACK | CANCEL) => self.show_menu(true),
                Input::Press(RESTART) => {}
                _ if self.takes_commands() => {
                    self.table.advance_to(self.tick(clock), now);
                    self.table.input(input, now);
                    self.table.input(Input::Repeat, now);
                }
                _ => {}
            }
        }
        true
    }

    /// Adds the game to a state. Returns each seat with its score.
    pub fn describe(&self, target: &JsValue) -> Vec<(u32, u32)> {
        let seats = self.table.describe(target);
        let phase = match self.phase {
            _ if self.is_stored => "replay",
            _ if self.over_at.is_some() => "over",
            MatchPhase::Countdown(_) => "countdown",
            _ if self.has_seat && self.out_at.is_none() => "playing",
            _ => "watching",
        };
        json::set(target, "game", &self.game.info().name.into());
        json::set(target, "phase", &phase.into());
        seats
    }

    fn tick(&self, clock: f64) -> u32 {
        ((clock - self.origin) / TICK_MS) as u32
    }

    fn takes_commands(&self) -> bool {
        self.phase == MatchPhase::Running && self.out_at.is_none()
    }

    fn follow_phase(&mut self, clock: f64, now: f64) {
        let phase = match self.over_at {
            Some(at) if now - at >= ENDING_MS => MatchPhase::Over,
            Some(_) => MatchPhase::Ending,
            None if clock < self.origin => {
                MatchPhase::Countdown(((self.origin - clock) / 1000.0).ceil() as u32)
            }
            None => MatchPhase::Running,
        };
        let is_playing = self.is_playing
            && (self.over_at.is_some() || self.out_at.is_none_or(|at| now - at < ENDING_MS));
        if let Some(lesson) = self
            .lesson
            .take_if(|it| phase == MatchPhase::Running && it.is_done(0.0, clock - self.origin))
        {
            lesson.finish();
            refresh();
        }
        if phase != self.phase {
            match (self.phase, phase) {
                (_, MatchPhase::Countdown(_)) => audio::play("room.count"),
                (MatchPhase::Countdown(1), MatchPhase::Running) => audio::play("room.go"),
                _ => {}
            }
            audio::set_music(
                (phase == MatchPhase::Running && !self.is_stored).then_some(self.game.info().name),
            );
        }
        if std::mem::replace(&mut self.phase, phase) != phase || self.is_playing != is_playing {
            self.is_playing = is_playing;
            refresh();
        }
    }
}
