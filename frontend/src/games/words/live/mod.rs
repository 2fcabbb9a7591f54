//! A player's place online: what the server has said of the queue and the battle.

pub mod page;
mod report;
mod socket;

use std::cell::RefCell;

use shared::accounts::Role;
use shared::api::{BattleReport, Card, Notice, Outcome};
use shared::live::protocol::{Farewell, FromPlayer, Rival, ToPlayer};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::hunt;
use crate::client::{remote, session};
use crate::engine::refresh::refresh;
use crate::engine::{audio, dom};
use crate::nav;
pub use socket::send;

const PAGE: &str = "words/battle";

#[derive(Clone, Default, PartialEq)]
pub enum Status {
    #[default]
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

/// A battle under way. Times are by the page's clock.
#[derive(Clone, Default, PartialEq)]
pub struct Duel {
    /// `None` for the bot.
    pub opponent: Option<Rival>,
    pub size: u32,
    pub starts_at: f64,
    pub ends_at: f64,
    /// The word in hand: its index, its text, and when it vanishes.
    pub word: Option<(u32, String, f64)>,
    pub you: Vec<bool>,
    pub them: Vec<bool>,
    /// The word before, and whether it was right.
    pub last: Option<(Card, bool)>,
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
}

pub fn current() -> Live {
    LIVE.with_borrow(Clone::clone)
}

fn change(change: impl FnOnce(&mut Live)) {
    LIVE.with_borrow_mut(change);
    hunt::follow_battle();
    refresh();
}

/// Keeps a player online for as long as WordHunter is open.
#[hook]
pub fn use_presence() {
    let player = session::user().filter(|it| it.role == Role::Player).map(|it| it.username);
    use_effect_with(player, |player| {
        change(|live| *live = Live::default());
        player.iter().for_each(|_| socket::connect());
        socket::disconnect
    });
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
    hunt::enter_battle();
}

pub fn stop_waiting() {
    LIVE.with_borrow_mut(|live| {
        if live.wish.take().is_some() && matches!(live.status, Status::Waiting { .. }) {
            live.status = Status::Idle;
            send(&FromPlayer::Cancel);
        }
    });
}

/// Notes that the word in hand has vanished, so that coming back to it gives no second look.
pub fn dismiss() {
    LIVE.with_borrow_mut(|live| {
        if let Status::Battle(duel) = &mut live.status
            && let Some((index, _, vanishes_at)) = &mut duel.word
        {
            *vanishes_at = 0.0;
            send(&FromPlayer::Dismiss { index: *index });
        }
    });
}

fn play_here() {
    match current().status {
        Status::Elsewhere => send(&FromPlayer::TakeOver),
        _ => {
            LIVE.with_borrow_mut(|live| live.takes_over = true);
            socket::connect();
        }
    }
}

fn receive(message: ToPlayer) {
    let was_off_board = matches!(message, ToPlayer::Battle { .. }) && !hunt::is_battle();
    let needs_page =
        matches!(message, ToPlayer::Battle { .. } | ToPlayer::Result(_)) && nav::path() != PAGE;
    change(|live| live.hear(message, dom::now()));
    if needs_page && (was_off_board || !hunt::is_on()) {
        nav::go(PAGE);
    }
    if was_off_board {
        hunt::enter_battle();
    }
}

fn closed(code: u16) {
    let last_word =
        [Farewell::Displaced, Farewell::Removed].into_iter().find(|&it| it as u16 == code);
    change(|live| {
        live.is_connected = false;
        live.status = last_word.map_or(live.status.clone(), Status::Dismissed);
    });
    if last_word.is_none() {
        socket::connect_soon();
        // A browser does not say why a socket was refused, and it may be that the sign-in has ended.
        spawn_local(session::check());
    }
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
                let duel = Duel {
                    opponent,
                    size,
                    starts_at: after(starts_in_ms),
                    ends_at: after(ends_in_ms),
                    ..Duel::default()
                };
                *self = Self {
                    status: Status::Battle(duel.into()),
                    is_connected: true,
                    ..Self::default()
                };
            }
            (ToPlayer::Word { index, text, show_ms }, Status::Battle(duel)) => {
                duel.word = Some((index, text, after(show_ms)))
            }
            (ToPlayer::Verdict { correct, card, .. }, Status::Battle(duel)) => {
                audio::play(if correct { "words.right" } else { "words.miss" });
                (duel.word, duel.last) = (None, Some((card, correct)));
            }
            (ToPlayer::Progress { you, opponent }, Status::Battle(duel)) => {
                (duel.you, duel.them) = (you, opponent)
            }
            (ToPlayer::Result(report), _) => self.conclude(report),
            (ToPlayer::Error(reason), Status::Waiting { .. }) => {
                (self.status, self.wish, self.refusal) = (Status::Idle, None, Some(reason));
            }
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
