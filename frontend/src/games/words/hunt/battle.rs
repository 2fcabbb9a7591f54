//! A battle on the hunt's board. The server sets the pace, and nothing pauses.

use gloo::timers::callback::Interval;
use shared::api::{Card, NewAttempt};
use shared::live::protocol::FromPlayer;
use yew::prelude::*;

use super::super::live::{self, Duel, Status};
use super::screen::{Parts, pips};
use super::{Hunt, Prompt, Step, end, open, stop, with};
use crate::engine::{audio, dom};
use crate::i18n::{T, fill, t};
use crate::ui::rows::span;
use crate::ui::{Button, group, on, text};

const LOOK_MS: f64 = 2000.0;
const CLOCK_CHECK_MS: u32 = 100;
/// The clock stands out with this many seconds left.
const HURRY: u32 = 10;

/// What the board has of a battle.
pub(super) struct Bout {
    /// That of the word in hand.
    index: Option<u32>,
    /// When that word vanishes.
    pub vanishes_at: f64,
    /// What the countdown or the clock shows.
    pub seconds: u32,
    _clock: Interval,
}

pub fn is_battle() -> bool {
    with(|hunt| hunt.bout.is_some()) == Some(true)
}

/// Shows the wait for a battle, or the one under way.
pub fn enter_battle() {
    if !is_battle() {
        end();
        let clock = Interval::new(CLOCK_CHECK_MS, || _ = with(Hunt::keep_time));
        open(
            NewAttempt::default(),
            Prompt::Flash,
            Some(Bout { index: None, vanishes_at: 0.0, seconds: 0, _clock: clock }),
        );
    }
    follow_battle();
}

/// Brings the board into line with what the server has said.
pub fn follow_battle() {
    let live = live::current();
    match live.status {
        Status::Waiting { .. } | Status::Battle(_) if !is_battle() => {}
        Status::Waiting { .. } => _ = with(|hunt| hunt.go(Step::Starting)),
        Status::Battle(duel) => _ = with(|hunt| hunt.follow(&duel, live.is_connected)),
        Status::Idle if !is_battle() => {}
        Status::Idle | Status::Elsewhere | Status::Dismissed(_) => stop(),
    }
}

impl Hunt {
    fn follow(&mut self, duel: &Duel, is_connected: bool) {
        let Some(bout) = &mut self.bout else { return };
        match &duel.word {
            Some((index, word, vanishes_at)) if bout.index != Some(*index) => {
                (bout.index, bout.vanishes_at) = (Some(*index), *vanishes_at);
                self.card = Some(Card {
                    word: word.clone(),
                    phonetic: None,
                    meaning_zh: None,
                    meaning_en: None,
                });
                (self.look_ms, self.shown_ms) = (LOOK_MS, LOOK_MS - (vanishes_at - dom::now()));
                self.typing.clear();
                self.go(if self.shown_ms < LOOK_MS { Step::Showing } else { Step::Typing });
            }
            // The answer may have been lost with the socket, and it is still in the box.
            Some(_) if !is_connected && self.step == Step::Checking => self.go(Step::Typing),
            None if duel.you.len() as u32 == duel.size || bout.index.is_none() => {
                self.typing.clear();
                self.go(Step::Starting);
            }
            _ => {}
        }
        self.words_right = duel.you.iter().filter(|&&it| it).count() as u32;
        self.keep_time();
    }

    fn keep_time(&mut self) {
        let (Status::Battle(duel), Some(bout)) = (live::current().status, &mut self.bout) else {
            return;
        };
        let is_counting_down = dom::now() < duel.starts_at;
        let until = if is_counting_down { duel.starts_at } else { duel.ends_at };
        let seconds = ((until - dom::now()) / 1000.0).ceil() as u32;
        if std::mem::replace(&mut bout.seconds, seconds) != seconds {
            if is_counting_down || (1..=HURRY / 2).contains(&seconds) {
                audio::play("words.show");
            }
            self.changed();
        }
    }

    /// The number to show on the board before the first word.
    pub(super) fn countdown(&self) -> Option<u32> {
        self.bout
            .as_ref()
            .filter(|it| it.index.is_none() && (1..=3).contains(&it.seconds))
            .map(|it| it.seconds)
    }

    pub(super) fn answer_in_battle(&mut self) {
        if let Some(index) =
            self.bout.as_ref().and_then(|it| it.index).filter(|_| live::current().is_connected)
        {
            live::send(&FromPlayer::Answer { index, text: self.typing.text() });
            self.go(Step::Checking);
        }
    }

    pub(super) fn battle_parts(&self, bout: &Bout) -> Parts {
        let live = live::current();
        let mut parts = match &live.status {
            Status::Battle(duel) => self.duel_parts(duel, bout.seconds),
            &Status::Waiting { alone, paused } => waiting(alone, paused),
            _ => Parts::default(),
        };
        if !live.is_connected {
            parts.notes = vec![text("hitch", t(T::Reconnecting))];
        }
        Parts { step: self.step.name(), ..parts }
    }

    fn duel_parts(&self, duel: &Duel, seconds: u32) -> Parts {
        let name = duel.opponent.as_ref().map_or(t(T::Bot), |it| it.nickname.clone().into());
        let (caption, notes) = match &self.step {
            Step::Showing => {
                let last = duel.last.as_ref().map(|(card, is_right)| match is_right {
                    true => span("news", t(T::Right)),
                    false => text("hitch", fill(T::LastWas, &[&card.word])),
                });
                (
                    t(T::Remember),
                    self.hitch
                        .as_ref()
                        .map(|it| text("hitch", it.text()))
                        .or(last)
                        .into_iter()
                        .collect(),
                )
            }
            Step::Typing | Step::Checking => {
                let (caption, notes) = self.question();
                (t(caption), notes)
            }
            _ if duel.you.is_empty() && seconds <= 3 => {
                (fill(T::Against, &[&name]), vec![text("", t(T::GetReady))])
            }
            _ if duel.you.is_empty() => (t(T::Go), Vec::new()),
            _ => (fill(T::WaitingFor, &[&name]), Vec::new()),
        };
        let has_started = dom::now() >= duel.starts_at;
        let clock = span(
            if seconds <= HURRY && has_started { "clock hurry" } else { "clock" },
            if has_started { seconds } else { 60 }.to_string(),
        );
        let rival = html! { <div class="whereabouts rival"><h2>{ name }</h2>{ group("pips", pips(duel.size, &duel.them)) }</div> };
        Parts {
            title: t(T::You),
            pips: pips(duel.size, &duel.you),
            standing: html! { <>{ clock }{ rival }</> },
            announcement: if self.step == Step::Showing {
                self.word().to_owned().into()
            } else {
                caption.clone()
            },
            caption: vec![span("", caption)],
            notes,
            action: t(if matches!(self.step, Step::Typing | Step::Checking) {
                T::Check
            } else {
                T::GotIt
            }),
            ..Parts::default()
        }
    }
}

fn waiting(is_alone: bool, is_paused: bool) -> Parts {
    let caption = t(if is_paused { T::MatchingPaused } else { T::Searching });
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
