//! The page's way to a room: it hands each message to the room's state and to the match on screen.

use std::cell::{Cell, OnceCell, Ref, RefCell};

use engine::audio;
use engine::frames::Frames;
use engine::input::{DeviceEvent, Devices, InputTarget};
use engine::meter::{Meter, Stats};
use platform::refresh::refresh;
use platform::{crash, dom, json, keep_for_page};
use shared::api::{FinishedMatch, RoomGame};
use shared::live::protocol::{FromPlayer, ToPlayer};
use shared::quiz::Answers;
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use crate::arena::{ArenaGame, ArenaPlayer, ArenaView};
use crate::bots::BotRoom;
use crate::guest;
use crate::playback::Playback;
use crate::room_state::RoomState;
use crate::socket::{Socket, SocketEvent};

/// A clock that runs in this page leaves out any more time than this between two frames.
const LONGEST_FRAME_MS: f64 = 100.0;

#[derive(Default)]
enum Source {
    #[default]
    Server,
    Bots(Box<BotRoom>),
    Stored(Box<Playback>),
}

/// The page has one.
pub struct RoomClient {
    games: Vec<&'static dyn ArenaGame>,
    devices: &'static Devices,
    socket: Socket,
    source: RefCell<Source>,
    state: RefCell<RoomState>,
    arena: RefCell<Option<ArenaPlayer>>,
    frames: OnceCell<RefCell<Frames>>,
    last_frame: Cell<f64>,
    meter: RefCell<Meter>,
    /// After a crash the match must not play on.
    has_crashed: Cell<bool>,
}

platform::equal_only_to_itself!(RoomClient);

impl RoomClient {
    pub fn new(games: Vec<&'static dyn ArenaGame>, devices: &'static Devices) -> &'static Self {
        let client = keep_for_page(Self {
            games,
            devices,
            socket: Socket::default(),
            source: RefCell::default(),
            state: RefCell::default(),
            arena: RefCell::default(),
            frames: OnceCell::new(),
            last_frame: Cell::default(),
            meter: RefCell::default(),
            has_crashed: Cell::default(),
        });
        client.frames.get_or_init(|| Frames::new(|now| client.frame(now)).into());
        devices.send_events_to(client);
        crash::on_crash(|| client.has_crashed.set(true));
        client
    }

    /// Starts taking the socket's events. `then` gets each one afterwards.
    pub fn listen(&'static self, then: impl Fn(SocketEvent) + 'static) {
        self.socket.listen(Box::new(move |event| {
            match &event {
                _ if self.has_crashed.get() => return,
                SocketEvent::Message(message) => self.receive(message),
                &SocketEvent::Closed(cause) => {
                    self.state.borrow_mut().disconnect(cause);
                    self.with_arena(ArenaPlayer::cut_off);
                    refresh();
                }
            }
            self.send_batches();
            then(event);
        }));
    }

    pub fn state(&self) -> Ref<'_, RoomState> {
        self.state.borrow()
    }

    /// `None` for a word race, which is no run.
    pub fn game(&self, name: RoomGame, has_words: bool) -> Option<&'static dyn ArenaGame> {
        self.games.iter().copied().find(|it| it.name() == name && it.info().has_words == has_words)
    }

    /// Leaves whatever is open, and forgets it.
    pub fn close(&self) {
        self.socket.close();
        self.source.take();
        self.state.take();
        self.arena.take();
        audio::rewind_music();
        refresh();
    }

    pub fn connect(&'static self, code: &str) {
        self.socket.open(&[("room", code), ("guest", &guest::secret())]);
    }

    /// Starts a match against a bot of each level.
    pub fn play_bots(&self, game: &'static dyn ArenaGame, name: String, levels: &[u8]) {
        self.close();
        self.source.replace(Source::Bots(BotRoom::new(game, name, levels).into()));
        self.pass_time(0.0);
    }

    pub fn watch(&self, finished: &FinishedMatch) {
        self.close();
        self.state.borrow_mut().players.clone_from(&finished.players);
        self.source.replace(Source::Stored(Box::new(Playback::new(finished))));
        self.with_playback(|it| it.briefing()).flatten().inspect(|it| self.receive(it));
    }

    /// Reads or changes the playback of a stored match.
    pub fn with_playback<R>(&self, act: impl FnOnce(&mut Playback) -> R) -> Option<R> {
        if let Source::Stored(playback) = &mut *self.source.borrow_mut() {
            Some(act(playback))
        } else {
            None
        }
    }

    /// Sends nothing while the socket is closed. On reconnecting the server says how things stand.
    pub fn send(&self, message: &FromPlayer) {
        if matches!(message, FromPlayer::Join { .. } | FromPlayer::Claim { .. }) {
            self.state.borrow_mut().refusal = None;
        }
        match &mut *self.source.borrow_mut() {
            Source::Server => return self.socket.send(message),
            Source::Bots(room) => room.receive(message),
            Source::Stored(_) => {}
        }
        self.pass_time(0.0);
    }

    /// The match of Blocks, Link or Garden that belongs on screen.
    pub fn arena(&self) -> Option<ArenaView> {
        self.arena.borrow().as_ref()?.view().filter(|_| self.state().close_reason.is_none())
    }

    /// The player's own answers in the latest match, if it had words.
    pub fn own_answers(&self) -> Option<Answers> {
        self.arena.borrow().as_ref()?.own_answers()
    }

    /// Call it once the markup of [`Self::arena`] is in the page.
    pub fn attach(&'static self, root: HtmlElement) {
        self.with_arena(|arena| arena.attach(root, move || self.configure()));
        self.configure();
    }

    /// The settings, the language or the size have changed.
    pub fn configure(&self) {
        self.with_arena(ArenaPlayer::configure);
    }

    /// Opens or closes the match's menu. Only a match against bots waits meanwhile.
    pub fn show_menu(&self, is_shown: bool) {
        self.with_arena(|arena| arena.show_menu(is_shown));
    }

    pub fn stats(&self) -> Stats {
        self.meter.borrow().stats()
    }

    /// Adds the match to what `window.recess.state()` returns.
    pub fn describe(&self, target: &JsValue) {
        let (state, arena) = (self.state(), self.arena.borrow());
        let mut seats = Vec::from_iter(
            state
                .players
                .iter()
                .filter(|it| it.rank.is_some())
                .map(|it| (it.seat, it.figures.map_or(it.correct, |it| it.score))),
        );
        seats.sort_unstable();
        let seats = arena.as_ref().map_or(seats, |it| it.describe(target));
        let index =
            |seat: Option<u32>| json::from_rust(&seats.iter().position(|it| Some(it.0) == seat));
        let player = |&(seat, score): &(u32, u32)| {
            let player = state.player(seat).cloned().unwrap_or_default();
            json::object(&[
                ("name", player.name.into()),
                ("bot", player.bot.is_some().into()),
                ("score", score.into()),
                ("out", player.out.into()),
            ])
        };
        if !seats.is_empty() {
            let winner = shared::api::winner(&state.players).filter(|_| !state.is_running());
            let players = js_sys::Array::from_iter(seats.iter().map(player)).into();
            json::set(
                target,
                "match",
                &json::object(&[
                    ("seat", index(state.seat)),
                    ("players", players),
                    ("winner", index(winner)),
                ]),
            );
        }
    }

    /// Milliseconds on the clock that the match goes by.
    fn clock(&self) -> f64 {
        match &*self.source.borrow() {
            Source::Server => dom::now(),
            Source::Bots(room) => room.clock,
            Source::Stored(playback) => playback.clock,
        }
    }

    /// The arena is busy only if a change to the page has set off an event, which can then be ignored.
    fn with_arena<R>(&self, act: impl FnOnce(&mut ArenaPlayer) -> R) -> Option<R> {
        self.arena.try_borrow_mut().ok()?.as_mut().filter(|_| !self.has_crashed.get()).map(act)
    }

    fn receive(&self, message: &ToPlayer) {
        if self.state.borrow_mut().receive(message, dom::now()) {
            refresh();
        }
        let (state, clock, mut arena) = (self.state(), self.clock(), self.arena.borrow_mut());
        let is_stored = matches!(*self.source.borrow(), Source::Stored(_));
        if let &ToPlayer::Arena { game, ref setup, .. } = message
            && !arena.as_ref().is_some_and(|it| it.is_of(message))
        {
            *arena = self.game(game, setup.words.is_some()).and_then(|game| {
                ArenaPlayer::new(game, self.devices, message, state.seat, is_stored)
            });
            self.request_frame();
            refresh();
        }
        arena.take_if(|_| {
            !is_stored && state.round.as_ref().is_none_or(|it| it.game == RoomGame::Words)
        });
        match arena.as_mut() {
            Some(arena) => arena.receive(message, &state, clock),
            None if matches!(message, ToPlayer::Standings { .. } | ToPlayer::Void) => {
                audio::set_music(None)
            }
            None => {}
        }
    }

    /// Moves on a clock that runs in this page, and takes the messages that follow.
    fn pass_time(&self, ms: f64) {
        let news = match &mut *self.source.borrow_mut() {
            Source::Server => Vec::new(),
            Source::Bots(room) => {
                room.clock += ms;
                room.news()
            }
            Source::Stored(playback) => {
                let (before, news) = (playback.seconds(), playback.advance(ms));
                (playback.seconds() != before).then(refresh);
                news
            }
        };
        news.iter().for_each(|message| self.receive(message));
    }

    fn send_batches(&self) {
        self.with_arena(ArenaPlayer::outgoing)
            .unwrap_or_default()
            .iter()
            .for_each(|it| self.send(it));
    }

    fn request_frame(&self) {
        self.frames.get().inspect(|it| it.borrow_mut().request());
    }

    fn frame(&self, now: f64) {
        self.frames.get().inspect(|it| it.borrow_mut().arrived());
        let (began, gap) =
            (dom::now(), (now - self.last_frame.replace(now)).clamp(0.0, LONGEST_FRAME_MS));
        let Some(is_held_up) = self.with_arena(|arena| arena.is_held_up()) else { return };
        self.pass_time(if is_held_up { 0.0 } else { gap });
        let clock = self.clock();
        if self.with_arena(|arena| arena.frame(clock, now)) == Some(true) {
            self.request_frame();
        }
        self.send_batches();
        self.meter.borrow_mut().record(now, dom::now() - began, true);
    }
}

impl InputTarget for RoomClient {
    fn handle(&self, event: DeviceEvent) -> bool {
        let clock = self.clock();
        let is_used = self.with_arena(|arena| arena.device_event(event, clock)) == Some(true);
        self.send_batches();
        is_used
    }

    fn is_at_menu(&self) -> bool {
        false
    }
}
