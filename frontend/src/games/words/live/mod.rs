//! A player's place online: what the server has said of the queue and the battle.

pub mod page;
mod race;
pub mod report;
mod socket;

use std::cell::RefCell;

use shared::accounts::Role;
use shared::api::{BattleReport, Notice, Outcome};
use shared::live::protocol::{Farewell, FromPlayer, Rival, ToPlayer};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::hunt::{self, Arena};
use super::room;
use crate::client::{remote, session};
use crate::engine::refresh::refresh;
use crate::engine::{audio, dom};
use crate::nav;
pub use race::{Race, clock};
pub use socket::Socket;

const PAGE: &str = "words/battle";
const LOOK_MS: f64 = 2000.0;

#[derive(Clone, Default, PartialEq)]
pub enum Status {
    /// The server has said nothing yet.
    #[default]
    Unknown,
    Idle,
    /// Another tab or device has the player's place.
    Elsewhere,
    /// The server closed the socket, which stays so until the player asks.
    Dismissed(Farewell),
    Waiting {
        alone: bool,
        paused: bool,
    },
    Battle(Box<Duel>),
}

/// A battle under way.
#[derive(Clone, Default, PartialEq)]
pub struct Duel {
    /// `None` for the bot.
    pub opponent: Option<Rival>,
    /// Whether each of the opponent's answers so far was right.
    pub theirs: Vec<bool>,
    race: Race,
}

#[derive(Clone, Default)]
pub struct Live {
    pub status: Status,
    pub is_connected: bool,
    /// What the player has asked for, to be asked again after reconnecting.
    wish: Option<FromPlayer>,
    takes_over: bool,
    /// The last battle, and the level that it reached if that is new.
    report: Option<(BattleReport, Option<u32>)>,
    was_void: bool,
    is_rematch_offered: bool,
    refusal: Option<Notice>,
}

thread_local! {
    static LIVE: RefCell<Live> = RefCell::default();
    static SOCKET: RefCell<Option<Socket>> = RefCell::default();
}

pub fn current() -> Live {
    LIVE.with_borrow(Clone::clone)
}

fn change(change: impl FnOnce(&mut Live)) {
    LIVE.with_borrow_mut(change);
    Arena::Battle.follow();
    refresh();
}

pub fn is_player() -> bool {
    session::user().is_some_and(|it| it.role == Role::Player)
}

/// Whether it is settled that the visitor is not playing somewhere else.
pub fn has_place() -> bool {
    let is_here =
        !matches!(current().status, Status::Unknown | Status::Elsewhere | Status::Dismissed(_));
    session::visit().is_some_and(|it| it.is_ok()) && (is_here || !is_player())
}

/// Keeps a player online for as long as WordHunter is open, but for hosting a room.
#[hook]
pub fn use_presence() {
    let player =
        session::user().filter(|_| is_player() && !room::is_hosting()).map(|it| it.username);
    use_effect_with(player, |player| {
        change(|live| *live = Live::default());
        player.iter().for_each(|_| connect());
        || SOCKET.set(None)
    });
}

fn connect() {
    SOCKET.set(Some(Socket::open(&[], receive, closed)));
}

pub fn send(message: &FromPlayer) {
    SOCKET.with_borrow(|socket| socket.iter().for_each(|it| it.send(message)));
}

/// The nickname of the opponent who has been asked for a rematch.
pub fn awaited() -> Option<String> {
    let Live { wish, report, .. } = current();
    report.filter(|_| wish == Some(FromPlayer::Rematch))?.0.opponent_nickname
}

/// The battle under way, and whether the socket is open.
pub fn race() -> (Option<Race>, bool) {
    let Live { status, is_connected, .. } = current();
    (if let Status::Battle(duel) = status { Some(duel.race) } else { None }, is_connected)
}

/// Asks for a battle. Call it straight from a tap, which raises the keyboard.
pub fn seek(wish: FromPlayer) {
    send(&wish);
    let status = Status::Waiting { alone: false, paused: false };
    LIVE.with_borrow_mut(|live| {
        *live = Live {
            status,
            wish: Some(wish),
            is_connected: live.is_connected,
            report: live.report.take(),
            ..Live::default()
        };
    });
    Arena::Battle.enter();
}

pub fn stop_waiting() {
    LIVE.with_borrow_mut(|live| {
        if live.wish.take().is_some() && matches!(live.status, Status::Waiting { .. }) {
            live.status = Status::Idle;
            send(&FromPlayer::Cancel);
        }
    });
}

pub fn dismiss() {
    LIVE.with_borrow_mut(|live| {
        if let Status::Battle(duel) = &mut live.status {
            duel.race.dismiss().iter().for_each(send);
        }
    });
}

fn play_here() {
    match current().status {
        Status::Elsewhere => send(&FromPlayer::TakeOver),
        _ => {
            LIVE.with_borrow_mut(|live| live.takes_over = true);
            connect();
        }
    }
}

fn receive(message: ToPlayer) {
    let was_off_board = matches!(message, ToPlayer::Battle { .. }) && !Arena::Battle.is_on_board();
    let needs_page =
        matches!(message, ToPlayer::Battle { .. } | ToPlayer::Result(_)) && nav::path() != PAGE;
    change(|live| live.hear(message, dom::now()));
    if needs_page && (was_off_board || !hunt::is_on()) {
        nav::go(PAGE);
    }
    if was_off_board {
        Arena::Battle.enter();
    }
}

fn closed(last_word: Option<Farewell>) {
    change(|live| {
        live.is_connected = false;
        live.status = last_word.map_or(live.status.clone(), Status::Dismissed);
    });
}

impl Live {
    fn hear(&mut self, message: ToPlayer, now: f64) {
        let after = |ms: u32| now + f64::from(ms);
        match (message, &mut self.status) {
            (ToPlayer::Hello { .. }, _) => {
                self.is_connected = true;
                self.wish.iter().for_each(send);
            }
            (ToPlayer::Elsewhere, _) if std::mem::take(&mut self.takes_over) => {
                send(&FromPlayer::TakeOver)
            }
            (ToPlayer::Elsewhere, _) => (self.status, self.wish) = (Status::Elsewhere, None),
            // It was sent before the wish arrived.
            (ToPlayer::Idle, _) if self.wish.is_some() => {}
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
                let duel = Duel { opponent, theirs: Vec::new(), race };
                *self = Self {
                    status: Status::Battle(duel.into()),
                    is_connected: true,
                    ..Self::default()
                };
            }
            (ToPlayer::Progress { you, opponent }, Status::Battle(duel)) => {
                (duel.race.marks, duel.theirs) = (you, opponent)
            }
            (ToPlayer::Result(report), _) => self.conclude(report),
            (ToPlayer::Error(reason), Status::Waiting { .. }) => {
                (self.status, self.wish, self.refusal) = (Status::Idle, None, Some(reason));
            }
            (message, Status::Battle(duel)) => duel.race.hear(message, now),
            _ => {}
        }
    }

    fn conclude(&mut self, report: BattleReport) {
        // A phone that slept in the queue wakes to find that it has had its battle.
        if self.wish.take().is_some() {
            send(&FromPlayer::Cancel);
        }
        audio::play(if report.outcome == Outcome::Lose { "words.miss" } else { "words.pass" });
        (self.status, self.was_void, self.report) = (Status::Idle, false, Some((report, None)));
        let before = session::user().map(|it| it.level);
        spawn_local(async move {
            session::check().await;
            let new_level = session::user().map(|it| it.level).filter(|&it| Some(it) > before);
            LIVE.with_borrow_mut(|live| live.report.iter_mut().for_each(|it| it.1 = new_level));
            remote::reload();
        });
    }
}
