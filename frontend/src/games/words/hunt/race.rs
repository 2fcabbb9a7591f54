//! A battle or a room's round on the hunt's board. The server sets the pace, and nothing pauses.

use gloo::timers::callback::Interval;
use shared::api::NewAttempt;
use shared::live::protocol::FromPlayer;
use yew::prelude::*;

use super::super::live::{self, Race, Status};
use super::super::room;
use super::screen::{Parts, pips};
use super::{Hunt, Prompt, Step, end, open, stop, with};
use crate::engine::{audio, dom};
use crate::i18n::{T, fill, t};
use crate::ui::rows::span;
use crate::ui::{Button, group, on, text};

const CLOCK_CHECK_MS: u32 = 100;
/// The clock ticks aloud with this many seconds left.
const TICKING: u32 = 5;

/// Where a race is run.
#[derive(Clone, Copy, PartialEq)]
pub enum Arena {
    Battle,
    Room,
}

/// What the board has of a race.
pub(super) struct Bout {
    pub arena: Arena,
    /// That of the word in hand.
    index: Option<u32>,
    /// When that word vanishes.
    pub vanishes_at: f64,
    /// As [`Race::clock`] last gave it.
    clock: (bool, u32),
    _timer: Interval,
}

impl Arena {
    /// The race, if one is under way, and whether its socket is open.
    fn state(self) -> (Option<Race>, bool) {
        match self {
            Self::Battle => live::race(),
            Self::Room => room::race(),
        }
    }

    fn send(self, message: &FromPlayer) {
        match self {
            Self::Battle => live::send(message),
            Self::Room => room::send(message),
        }
    }

    pub(super) fn dismiss(self) {
        match self {
            Self::Battle => live::dismiss(),
            Self::Room => room::dismiss(),
        }
    }

    pub fn is_on_board(self) -> bool {
        with(|hunt| hunt.bout.as_ref().map(|it| it.arena)).flatten() == Some(self)
    }

    /// Shows its race on the board, or the wait for one.
    pub fn enter(self) {
        if !self.is_on_board() {
            end();
            let _timer = Interval::new(CLOCK_CHECK_MS, || _ = with(Hunt::keep_time));
            let bout =
                Bout { arena: self, index: None, vanishes_at: 0.0, clock: (true, 0), _timer };
            open(NewAttempt::default(), Prompt::Meaning, Some(bout));
        }
        // It may be a new race, with the last one still on the board.
        with(|hunt| hunt.bout.iter_mut().for_each(|it| it.index = None));
        self.follow();
    }

    /// Brings the board into line with what the server has said.
    pub fn follow(self) {
        let status = live::current().status;
        let is_waiting = self == Self::Battle && matches!(status, Status::Waiting { .. });
        match self.state() {
            // Whatever is on the board ends when the player's place is somewhere else.
            _ if matches!(status, Status::Elsewhere | Status::Dismissed(_)) => stop(),
            _ if !self.is_on_board() => {}
            (Some(race), is_connected) => _ = with(|hunt| hunt.follow(&race, is_connected)),
            (None, _) if is_waiting => _ = with(|hunt| hunt.go(Step::Starting)),
            (None, _) => stop(),
        }
    }
}

impl Hunt {
    fn follow(&mut self, race: &Race, is_connected: bool) {
        let Some(bout) = &mut self.bout else { return };
        match &race.task {
            Some(task) if bout.index != Some(task.index) => {
                (bout.index, bout.vanishes_at) = (Some(task.index), task.vanishes_at);
                self.card = Some(task.card.clone());
                self.look_ms = race.look_ms;
                self.shown_ms = race.look_ms - (task.vanishes_at - dom::now());
                self.typing.clear();
                self.go(if self.shown_ms < self.look_ms { Step::Showing } else { Step::Typing });
            }
            // The answer may have been lost with the socket, and it is still in the box.
            Some(_) if !is_connected && self.step == Step::Checking => self.go(Step::Typing),
            None if bout.index.is_none() || race.marks.len() as u32 == race.size => {
                self.typing.clear();
                self.go(Step::Starting);
            }
            _ => {}
        }
        self.words_right = race.marks.iter().filter(|&&it| it).count() as u32;
        self.keep_time();
    }

    fn keep_time(&mut self) {
        let Some(bout) = &mut self.bout else { return };
        let Some(clock) = bout.arena.state().0.map(|race| race.clock(dom::now())) else { return };
        if std::mem::replace(&mut bout.clock, clock) != clock {
            if (1..=TICKING).contains(&clock.1) {
                audio::play("words.show");
            }
            self.changed();
        }
    }

    /// The number to show on the board before the first word.
    pub(super) fn countdown(&self) -> Option<u32> {
        let (has_started, seconds) = self.bout.as_ref()?.clock;
        (!has_started).then_some(seconds)
    }

    pub(super) fn answer_in_race(&mut self) {
        if let Some(Bout { arena, index: Some(index), .. }) = self.bout
            && arena.state().1
        {
            arena.send(&FromPlayer::Answer { index, text: self.typing.text() });
            self.go(Step::Checking);
        }
    }

    pub(super) fn race_parts(&self, bout: &Bout) -> Parts {
        let (race, is_connected) = bout.arena.state();
        let mut parts = match (race, bout.arena, live::current().status) {
            (Some(race), Arena::Room, _) => {
                let (title, place) = room::whereabouts();
                let captions = [title.clone(), t(T::AllAnswered)];
                Parts { title, ..self.running(&race, captions, place) }
            }
            (Some(race), Arena::Battle, Status::Battle(duel)) => {
                let name = duel.opponent.map_or(t(T::Bot), |it| it.nickname.into());
                let captions = [T::Against, T::WaitingFor].map(|it| fill(it, &[&name]));
                let pips = group("pips", pips(race.size, &duel.theirs));
                let rival =
                    html! { <div class="whereabouts rival"><h2>{ name }</h2>{ pips }</div> };
                Parts { title: t(T::You), ..self.running(&race, captions, rival) }
            }
            (_, _, Status::Waiting { alone, paused }) => waiting(alone, paused),
            _ => Parts::default(),
        };
        if !is_connected {
            parts.notes = vec![text("hitch", t(T::Reconnecting))];
        }
        Parts { step: self.step.name(), ..parts }
    }

    /// The captions are for before the first word and after the last.
    fn running(&self, race: &Race, [before, after]: [AttrValue; 2], others: Html) -> Parts {
        let last = race.last.as_ref().map(|card| match race.marks.last() {
            Some(true) => span("news", t(T::Right)),
            _ => text("hitch", fill(T::LastWas, &[&card.word])),
        });
        let is_typing = matches!(self.step, Step::Typing | Step::Checking);
        let (caption, notes) = match &self.step {
            Step::Showing => {
                let hitch = self.hitch.as_ref().map(|it| text("hitch", it.text()));
                (t(T::Remember), Vec::from_iter(hitch.or(last.clone())))
            }
            _ if is_typing => {
                let (caption, notes) = self.question();
                (t(caption), notes)
            }
            _ if self.countdown().is_some() => {
                (before, vec![text("", t(T::GetReady)), text("by-touch", t(T::TapForKeyboard))])
            }
            _ if race.marks.is_empty() => (t(T::Go), Vec::new()),
            _ => (after, Vec::from_iter(last.clone())),
        };
        // With no word to show, the last one's verdict has nowhere else to go.
        let heading = last.filter(|_| is_typing && self.prompt() == Prompt::Meaning);
        let is_showing = self.step == Step::Showing;
        Parts {
            pips: pips(race.size, &race.marks),
            standing: html! { <>{ live::clock(race) }{ others }</> },
            announcement: if is_showing { self.word().to_owned().into() } else { caption.clone() },
            caption: vec![heading.unwrap_or_else(|| span("", caption))],
            notes,
            action: t(if is_typing { T::Check } else { T::GotIt }),
            ..Parts::default()
        }
    }
}

fn waiting(is_alone: bool, is_paused: bool) -> Parts {
    let caption = match live::awaited() {
        _ if is_paused => t(T::MatchingPaused),
        Some(name) => fill(T::WaitingFor, &[&name]),
        None => t(T::Searching),
    };
    let bot = (is_alone && !is_paused)
        .then(|| Button::new("", "", T::PlayTheBot).on(on(|| live::seek(FromPlayer::Bot))));
    let dots = html! { <div class="hop" aria-hidden="true"><i/><i/><i/><i/></div> };
    let cancel = Button::new("", "", T::Cancel).on(on(stop));
    Parts {
        title: t(T::Battle),
        caption: vec![span("", caption.clone())],
        centre: dots,
        notes: vec![group("tools", [bot.unwrap_or_default(), cancel])],
        action: t(T::GotIt),
        announcement: caption,
        ..Parts::default()
    }
}
