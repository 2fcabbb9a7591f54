//! The page's way to the hunt: opening it, ending it and handing it events.

use std::cell::{Cell, RefCell};

use api::Api;
use engine::audio;
use engine::frames::{Frames, Resizes};
use engine::meter::{Meter, Stats};
use gloo::events::EventListener;
use gloo::timers::callback::Interval;
use gloo::utils::{document, window};
use platform::mailbox::Mailbox;
use platform::refresh::refresh;
use platform::route::WordsRoute;
use platform::{dom, json, nav};
use shared::api::{NewAttempt, Way};
use shared::live::protocol::FromPlayer;
use shared::words::challenge::Played;
use ui::speech;
use wasm_bindgen::JsValue;

use super::answer_box::AnswerBox;
use super::back::HistoryEntry;
use super::board::Board;
use super::event::{EventSink, HuntEvent};
use super::listeners;
use super::state::{Hunt, RaceOnBoard, Step};
use crate::learner::open_round;
use crate::races::battle::Status;
use crate::races::{Connections, RaceKind};
use crate::{NAME, progress};

const CLOCK_CHECK_MS: u32 = 100;

pub struct HuntHandle {
    api: &'static Api,
    live: &'static Connections,
    hunt: RefCell<Option<Hunt>>,
    events: Mailbox<HuntEvent>,
    history_entry: HistoryEntry,
    /// After a crash no hunt may open or play on.
    has_crashed: Cell<bool>,
}

impl HuntHandle {
    pub fn new(api: &'static Api, live: &'static Connections) -> Self {
        Self {
            api,
            live,
            hunt: RefCell::default(),
            events: Mailbox::default(),
            history_entry: HistoryEntry::default(),
            has_crashed: Cell::new(false),
        }
    }

    pub fn note_crash(&self) {
        self.has_crashed.set(true);
    }

    pub fn has_crashed(&self) -> bool {
        self.has_crashed.get()
    }

    pub fn is_open(&self) -> bool {
        self.read(|_| ()).is_some()
    }

    pub fn shows_race(&self, kind: RaceKind) -> bool {
        self.read(|hunt| hunt.race.as_ref().map(|it| it.kind)).flatten() == Some(kind)
    }

    /// For `window.recess.state()`.
    pub fn state(&self) -> JsValue {
        let state = json::object(&[
            ("game", NAME.into()),
            ("phase", "menu".into()),
            ("tick", 0.into()),
            ("score", 0.into()),
        ]);
        self.read(|hunt| hunt.describe(&state));
        state
    }

    pub fn stats(&self) -> Stats {
        self.read(|hunt| hunt.meter.stats()).unwrap_or_else(|| Meter::default().stats())
    }

    /// Call it straight from a tap: a phone raises its keyboard, and speaks, only in answer to one.
    pub fn start(&'static self, goal: NewAttempt) {
        self.open(goal, None);
        self.send(HuntEvent::Begin);
    }

    /// Like [`Self::start`], for a round that is under way.
    pub fn resume(&'static self, goal: NewAttempt) {
        self.open(goal, None);
        self.send(HuntEvent::Resume);
    }

    /// Opens the challenge that the player has taken up.
    pub fn accept_challenge(&'static self) {
        self.open(NewAttempt::default(), None);
        self.send(HuntEvent::Accept);
    }

    /// If the page was reloaded in the middle of a round of practice, goes on with that round.
    pub fn resume_after_reload(&'static self) {
        let is_this_pages = |goal: &NewAttempt| match nav::route() {
            Some(WordsRoute::Practice) => goal.list.is_some() || goal.homework.is_some(),
            route => route == Some(WordsRoute::Review) && (goal.review || goal.mistakes),
        };
        if let Some(goal) =
            open_round::read().filter(|goal| self.history_entry.is_current() && is_this_pages(goal))
        {
            self.resume(goal);
        }
    }

    /// Asks for a battle and shows the wait. Call it straight from a tap, which raises the keyboard.
    pub fn request_battle(&'static self, request: FromPlayer) {
        self.live.battle.request(request);
        self.enter_race(RaceKind::Battle);
    }

    /// Shows a race on the board, or the wait for one, in place of any other hunt.
    pub fn enter_race(&'static self, kind: RaceKind) {
        if !self.shows_race(kind) {
            self.end();
            let _timer = Interval::new(CLOCK_CHECK_MS, || _ = self.send(HuntEvent::CheckRaceClock));
            let race =
                RaceOnBoard { kind, index: None, vanishes_at: 0.0, clock: (true, 0), _timer };
            self.open(NewAttempt::default(), Some(race));
        }
        self.send(HuntEvent::RaceEntered);
        self.follow_race(kind);
    }

    /// Updates or ends the hunt, after the server has said something about this kind of race.
    pub fn follow_race(&'static self, kind: RaceKind) {
        let (is_elsewhere, is_waiting) = match self.live.battle.state().status {
            Status::Elsewhere | Status::Closed(_) => (true, false),
            Status::Waiting { .. } => (false, kind == RaceKind::Battle),
            _ => (false, false),
        };
        if is_elsewhere {
            // Any hunt ends, race or not, when the player is online somewhere else.
            self.send(HuntEvent::Stop);
        } else if self.shows_race(kind) {
            let goes_on = is_waiting || self.live.race(kind).is_some();
            self.send(if goes_on { HuntEvent::RaceChanged } else { HuntEvent::Stop });
        }
    }

    /// Has the browser's Back button end the hunt.
    pub fn listen_for_back(&'static self) -> EventListener {
        dom::on(&window(), "popstate", |_| {
            if !self.history_entry.finish_removal() {
                self.end();
            } else if self.is_open() {
                // A new hunt opened while the last one's entry was being removed.
                self.history_entry.add();
            }
        })
    }

    /// Nothing reads a busy hunt: it can only send events, and Yew renders after those are handled.
    pub(super) fn read<R>(&self, read: impl FnOnce(&Hunt) -> R) -> Option<R> {
        if self.has_crashed() { None } else { self.hunt.borrow().as_ref().map(read) }
    }

    fn open(&'static self, goal: NewAttempt, race: Option<RaceOnBoard>) {
        if self.has_crashed() {
            return;
        }
        let root = listeners::root();
        root.set_hidden(false);
        let (board, answer_box) = (Board::new(&root), AnswerBox::new(&root));
        answer_box.set_shown(matches!(
            goal.way,
            None | Some(Way::Flash | Way::Meaning | Way::Ear | Way::Gap)
        ));
        listeners::fit_to_viewport();
        let hunt = Hunt {
            api: self.api,
            live: self.live,
            events: self,
            goal: NewAttempt { seed: progress::seed(), ..goal },
            step: Step::Starting,
            step_at: 0.0,
            is_paused: false,
            attempt: None,
            question: None,
            card: None,
            picked: Vec::new(),
            is_silent: false,
            warning: None,
            look_ms: 1.0,
            shown_ms: 0.0,
            played: Some(Played::default()),
            received: None,
            race,
            last_frame: None,
            ticks: 0,
            words_right: 0,
            request_id: 0.0,
            board,
            answer_box,
            frames: Frames::new(|now| _ = self.send(HuntEvent::Frame(now))),
            resizes: Resizes::new(&dom::find(&root, ".slate"), || {
                _ = self.send(HuntEvent::Resized)
            }),
            meter: Meter::default(),
            _listeners: listeners::listen(&root, self),
        };
        self.history_entry.add();
        speech::wake();
        audio::load(NAME);
        self.hunt.replace(Some(hunt));
    }

    fn end(&self) {
        if !self.has_crashed() && self.hunt.take().is_some() {
            self.live.battle.stop_waiting();
            audio::rewind_music();
            speech::stop();
            self.api.reload();
            // An answer may have counted whose reply was not waited for.
            wasm_bindgen_futures::spawn_local(self.api.check_session());
            refresh();
        }
    }

    fn handle(&'static self, event: HuntEvent) -> bool {
        match event {
            HuntEvent::Stop => {
                self.end();
                self.history_entry.remove();
            }
            HuntEvent::ChooseAnotherList => {
                self.end();
                nav::go(WordsRoute::Practice.as_ref());
            }
            HuntEvent::PlayBot => self.request_battle(FromPlayer::Bot),
            event => {
                return self.hunt.borrow_mut().as_mut().is_some_and(|hunt| update(hunt, event));
            }
        }
        false
    }
}

impl EventSink for HuntHandle {
    fn send(&'static self, event: HuntEvent) -> bool {
        !self.has_crashed() && self.events.deliver(event, |event| self.handle(event)) == Some(true)
    }
}

/// Returns whether a letter may be typed, if that is what the event asks.
fn update(hunt: &mut Hunt, event: HuntEvent) -> bool {
    let is_showing = matches!(hunt.step, Step::Showing);
    match event {
        HuntEvent::Begin => hunt.begin_attempt(false),
        HuntEvent::Resume => hunt.begin_attempt(true),
        HuntEvent::Accept => hunt.accept_challenge(),
        HuntEvent::ChallengeAFriend => hunt.challenge_a_friend(),
        HuntEvent::Pick(index) => hunt.pick(index),
        HuntEvent::Unpick => hunt.unpick(),
        HuntEvent::Key(key) => hunt.key(&key),
        HuntEvent::SoundFailed => {
            hunt.is_silent = true;
            hunt.show_changes()
        }
        HuntEvent::Submit => hunt.advance(),
        HuntEvent::BoardTapped if is_showing || hunt.is_paused => hunt.advance(),
        HuntEvent::GiveUp => hunt.give_up(),
        HuntEvent::Escape if hunt.is_paused => _ = hunt.events.send(HuntEvent::Stop),
        HuntEvent::Escape => hunt.set_paused(true),
        HuntEvent::WindowBlurred if is_showing => hunt.set_paused(true),
        HuntEvent::VisibilityChanged => hunt.set_paused(hunt.is_paused || document().hidden()),
        HuntEvent::BeforeLetter => return hunt.accept_letter(),
        HuntEvent::Typed(composing) => hunt.typed(composing),
        HuntEvent::CompositionEnded => hunt.answer_box.composing.clear(),
        HuntEvent::Frame(now) => hunt.frame(now),
        HuntEvent::Resized => hunt.resize(),
        HuntEvent::AttemptReply { request_id, expects_ranked, reply }
            if request_id == hunt.request_id =>
        {
            hunt.receive_attempt(expects_ranked, reply.map(|it| *it))
        }
        HuntEvent::AnswerReply { request_id, reply } if request_id == hunt.request_id => {
            hunt.receive_verdict(reply.map(|it| *it))
        }
        HuntEvent::RaceEntered => hunt.race.iter_mut().for_each(|it| it.index = None),
        HuntEvent::RaceChanged => hunt.follow_race(),
        HuntEvent::CheckRaceClock => hunt.check_race_clock(),
        // These mean nothing at this step, or answer a request that is no longer awaited.
        HuntEvent::BoardTapped
        | HuntEvent::WindowBlurred
        | HuntEvent::AttemptReply { .. }
        | HuntEvent::AnswerReply { .. } => {}
        // The handle carries these out itself.
        HuntEvent::Stop | HuntEvent::ChooseAnotherList | HuntEvent::PlayBot => {}
    }
    false
}
