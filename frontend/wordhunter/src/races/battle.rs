//! A player's connection to the server, and what it has said of the queue and the battle.

use std::cell::{Ref, RefCell};

use api::Api;
use engine::audio;
use live::socket::{Disconnect, Socket, SocketEvent};
use platform::dom;
use platform::i18n::{T, WordStrings};
use shared::api::{BattleReport, Notice, Outcome};
use shared::live::protocol::{CloseReason, FromPlayer, OpponentState, Rival, ToPlayer};
use wasm_bindgen_futures::spawn_local;

use super::last_report;
use super::race::Race;

const LOOK_MS: f64 = 2000.0;

#[derive(Default)]
pub enum Status {
    /// The server has said nothing yet.
    #[default]
    Unknown,
    Idle,
    /// The player is online in another tab or on another device.
    Elsewhere,
    /// The server closed the socket, which stays closed until the player asks to play here.
    Closed(CloseReason),
    Waiting {
        alone: bool,
        paused: bool,
    },
    Battle(Box<Battle>),
}

/// A battle under way.
pub struct Battle {
    /// `None` for the bot.
    pub opponent: Option<Rival>,
    /// Whether each of the opponent's answers so far was right.
    pub opponent_marks: Vec<bool>,
    opponent_state: OpponentState,
    pub has_given_up: bool,
    race: Race,
}

impl Battle {
    /// Whether the player has words left to answer.
    pub fn goes_on(&self) -> bool {
        !self.has_given_up && (self.race.marks.len() as u32) < self.race.size
    }

    /// What has become of the opponent, unless they are here.
    pub fn opponent_news(&self) -> Option<T> {
        match self.opponent_state {
            OpponentState::Here => None,
            OpponentState::Away | OpponentState::Left => Some(T::Away),
            OpponentState::GaveUp => Some(T::GaveUp),
        }
    }
}

#[derive(Default)]
pub struct BattleState {
    pub status: Status,
    pub is_connected: bool,
    /// Whether the socket will not open.
    pub is_blocked: bool,
    /// The battle that the player has asked for, to be asked for again after reconnecting.
    request: Option<FromPlayer>,
    /// Whether to take over from another tab without asking the player again.
    takes_over: bool,
    /// The last battle, and the level that the player reached in it if that is new.
    pub report: Option<(BattleReport, Option<u32>)>,
    pub was_void: bool,
    pub is_rematch_offered: bool,
    pub has_opponent_left: bool,
    pub refusal: Option<Notice>,
}

#[derive(Default)]
pub struct BattleConnection {
    pub socket: Socket,
    state: RefCell<BattleState>,
}

impl BattleConnection {
    pub fn state(&self) -> Ref<'_, BattleState> {
        self.state.borrow()
    }

    /// Forgets everything but the result that this tab was showing to this player before a reload.
    pub fn reset(&self, player: Option<&str>) {
        let report = player.and_then(last_report::read).map(|it| (it, None));
        let request =
            (report.is_some() && last_report::wants_rematch()).then_some(FromPlayer::Rematch);
        let status = if request.is_some() {
            Status::Waiting { alone: false, paused: false }
        } else {
            Status::Unknown
        };
        self.state.replace(BattleState { report, request, status, ..BattleState::default() });
    }

    pub fn connect(&'static self) {
        self.socket.open(&[]);
    }

    /// Takes over from the player's other tab or device.
    pub fn play_here(&'static self) {
        if matches!(self.state().status, Status::Elsewhere) {
            return self.socket.send(&FromPlayer::TakeOver);
        }
        self.state.borrow_mut().takes_over = true;
        self.connect();
    }

    /// Asks for a battle: against anyone, the last opponent or the bot.
    pub fn request(&self, request: FromPlayer) {
        self.socket.send(&request);
        last_report::set_wants_rematch(request == FromPlayer::Rematch);
        let state = &mut *self.state.borrow_mut();
        *state = BattleState {
            status: Status::Waiting { alone: false, paused: false },
            request: Some(request),
            is_connected: state.is_connected,
            report: state.report.take(),
            has_opponent_left: state.has_opponent_left,
            ..BattleState::default()
        };
    }

    pub fn stop_waiting(&self) {
        let state = &mut *self.state.borrow_mut();
        if state.request.take().is_some() && matches!(state.status, Status::Waiting { .. }) {
            state.status = Status::Idle;
            last_report::set_wants_rematch(false);
            self.socket.send(&FromPlayer::Cancel);
        }
    }

    pub fn handle(&'static self, api: &'static Api, event: SocketEvent) {
        match &event {
            SocketEvent::Message(ToPlayer::Result(report)) => {
                api.user().inspect(|user| last_report::write(&user.username, report));
                self.check_for_new_level(api);
            }
            SocketEvent::Message(ToPlayer::Battle { .. }) => last_report::forget(),
            SocketEvent::Message(ToPlayer::Error(_)) => last_report::set_wants_rematch(false),
            _ => {}
        }
        let state = &mut *self.state.borrow_mut();
        match event {
            SocketEvent::Message(message) => state.receive(message, api, &self.socket, dom::now()),
            SocketEvent::Closed(cause) => state.disconnect(cause),
        }
    }

    pub(super) fn race(&self) -> Option<Race> {
        let Status::Battle(battle) = &self.state().status else { return None };
        (!battle.has_given_up).then(|| battle.race.clone())
    }

    pub(super) fn dismiss_word(&self) -> Option<FromPlayer> {
        let Status::Battle(battle) = &mut self.state.borrow_mut().status else { return None };
        battle.race.dismiss_word()
    }

    /// Fetches the account after a battle, and adds its level to the report if that has risen.
    fn check_for_new_level(&'static self, api: &'static Api) {
        let before = api.user().map(|it| it.level);
        spawn_local(async move {
            api.check_session().await;
            let new_level = api.user().map(|it| it.level).filter(|&it| Some(it) > before);
            self.state.borrow_mut().report.iter_mut().for_each(|it| it.1 = new_level);
            api.reload();
        });
    }
}

impl BattleState {
    /// The nickname of the opponent who has been asked for a rematch.
    pub fn rematch_opponent(&self) -> Option<&str> {
        let (report, _) = self.report.as_ref()?;
        report
            .opponent_nickname
            .as_deref()
            .filter(|_| matches!(self.request, Some(FromPlayer::Rematch)))
    }

    fn disconnect(&mut self, cause: Disconnect) {
        (self.is_connected, self.is_blocked) = (false, cause == Disconnect::Blocked);
        match cause {
            Disconnect::Lost => {}
            Disconnect::Blocked => (self.status, self.request) = (Status::Unknown, None),
            Disconnect::Final(reason) => self.status = Status::Closed(reason),
        }
    }

    fn receive(&mut self, message: ToPlayer, api: &'static Api, socket: &Socket, now: f64) {
        let send = |message: &FromPlayer| socket.send(message);
        let after = |ms: u32| now + f64::from(ms);
        match (message, &mut self.status) {
            (ToPlayer::Hello { .. }, _) => {
                (self.is_connected, self.is_blocked) = (true, false);
                self.request.iter().for_each(send);
            }
            (ToPlayer::Elsewhere, _) if std::mem::take(&mut self.takes_over) => {
                send(&FromPlayer::TakeOver)
            }
            (ToPlayer::Elsewhere, _) => (self.status, self.request) = (Status::Elsewhere, None),
            // The server sent this before the player's request reached it.
            (ToPlayer::Idle, _) if self.request.is_some() => {}
            // A battle that the server no longer has is void, unless its result follows.
            (ToPlayer::Idle | ToPlayer::Void, status) => {
                self.was_void |= matches!(status, Status::Battle(_));
                (self.status, self.takes_over) = (Status::Idle, false);
            }
            (ToPlayer::Waiting { alone, paused }, Status::Waiting { .. }) => {
                self.status = Status::Waiting { alone, paused }
            }
            (ToPlayer::Rematch { offered }, _) => self.is_rematch_offered = offered,
            (ToPlayer::Battle { opponent, size, starts_in_ms, ends_in_ms }, _) => {
                let (starts_at, ends_at) = (after(starts_in_ms), after(ends_in_ms));
                let race = Race { size, starts_at, ends_at, look_ms: LOOK_MS, ..Race::default() };
                let battle = Battle {
                    opponent,
                    opponent_marks: Vec::new(),
                    opponent_state: OpponentState::Here,
                    has_given_up: false,
                    race,
                };
                *self = Self {
                    status: Status::Battle(battle.into()),
                    is_connected: true,
                    ..Self::default()
                };
            }
            (ToPlayer::Progress { you, opponent, gave_up }, Status::Battle(battle)) => {
                (battle.race.marks, battle.opponent_marks, battle.has_given_up) =
                    (you, opponent, gave_up)
            }
            (ToPlayer::Opponent { state }, Status::Battle(battle)) => battle.opponent_state = state,
            (ToPlayer::Opponent { state }, _) => {
                self.has_opponent_left = state != OpponentState::Here
            }
            (ToPlayer::Result(report), _) => {
                // A phone that slept in the queue may wake to find that its battle is already over.
                if self.request.take().is_some() {
                    send(&FromPlayer::Cancel);
                }
                audio::play(if report.outcome == Outcome::Lose {
                    "words.miss"
                } else {
                    "words.pass"
                });
                (self.status, self.was_void, self.report) =
                    (Status::Idle, false, Some((report, None)));
            }
            (ToPlayer::Error(reason), Status::Waiting { .. }) => {
                (self.status, self.request, self.refusal) = (Status::Idle, None, Some(reason));
            }
            (message, Status::Battle(battle)) => battle.race.receive(message, api, None, now),
            _ => {}
        }
    }
}
