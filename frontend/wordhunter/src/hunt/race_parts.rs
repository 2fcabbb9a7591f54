//! What the hunt's screen shows during a race, and during the wait for a battle.

use platform::format::count;
use platform::i18n::{T, WordStrings, fill, t};
use shared::api::Way;
use shared::words::meaning::gist;
use ui::rows::span;
use ui::{Button, group, text};
use yew::prelude::*;

use super::event::HuntEvent;
use super::parts::{Parts, pips};
use super::state::{Hunt, Step};
use crate::races::RaceKind;
use crate::races::battle::Status;
use crate::races::race::{Race, race_clock};
use crate::widgets::waiting_dots;

impl Hunt {
    pub(super) fn race_parts(&self, kind: RaceKind) -> Parts {
        let mut parts = match (self.live.race(kind), kind, &self.live.battle.state().status) {
            (Some(race), RaceKind::Room, _) => self.round(&race),
            (Some(race), RaceKind::Battle, Status::Battle(battle)) => {
                let name =
                    battle.opponent.as_ref().map_or(t(T::Bot), |it| it.nickname.clone().into());
                let captions = [T::Against, T::WaitingFor].map(|it| fill(it, &[&name]));
                let pips = group("pips", pips(race.size, &battle.opponent_marks));
                let pips = battle.opponent_news().map_or(pips, |it| span("best", t(it)));
                let opponent =
                    html! { <div class="whereabouts rival"><h2>{ name }</h2>{ pips }</div> };
                Parts { title: t(T::You), ..self.running(&race, captions, opponent) }
            }
            (_, _, &Status::Waiting { alone, paused }) => self.waiting(alone, paused),
            _ => Parts::default(),
        };
        if !self.live.is_connected(kind) {
            parts.notes = vec![text("hitch", t(T::Reconnecting))];
        }
        Parts { step: self.step.name(), ..parts }
    }

    /// A room's round, with its number and the player's rank in the bar.
    fn round(&self, race: &Race) -> Parts {
        let room = self.live.room.state();
        let title = fill(T::RoundNumber, &[&count(room.number.unwrap_or(1))]);
        let rank = room.place.map(|it| span("best", fill(T::Place, &[&count(it)])));
        let captions = [title.clone(), t(T::AllAnswered)];
        Parts { title, ..self.running(race, captions, rank.unwrap_or_default()) }
    }

    /// The captions are for before the first word and after the last.
    fn running(&self, race: &Race, [before, after]: [AttrValue; 2], others: Html) -> Parts {
        let last = race.last.as_ref().map(|card| match race.marks.last() {
            Some(true) => span("news", t(T::Right)),
            _ => {
                let meaning = card.meaning_zh.as_deref().map(gist).unwrap_or_default();
                text(
                    "hitch last",
                    fill(T::LastWas, &[format!("{} {meaning}", card.word).trim_end()]),
                )
            }
        });
        let frame = Parts {
            pips: pips(race.size, &race.marks),
            standing: html! { <>{ race_clock(race) }{ others }</> },
            ..Parts::default()
        };
        let (caption, notes) = match &self.step {
            Step::Showing => {
                let warning = self.warning.as_ref().map(|it| text("hitch", it.text()));
                (t(T::Remember), Vec::from_iter(warning.or(last.clone())))
            }
            Step::Typing | Step::Checking => {
                let mut parts = self.question_parts();
                // With no word to flash, the last one's verdict has nowhere else to go.
                if let Some(last) = last.filter(|_| self.way() != Way::Flash) {
                    parts.caption.insert(0, last);
                }
                return Parts { pips: frame.pips, standing: frame.standing, ..parts };
            }
            _ if self.countdown().is_some() => {
                (before, vec![text("", t(T::GetReady)), text("by-touch", t(T::TapForKeyboard))])
            }
            _ if race.marks.is_empty() => (t(T::Go), Vec::new()),
            _ => (after, Vec::from_iter(last.clone())),
        };
        Parts {
            announcement: if self.step == Step::Showing {
                self.word().to_owned().into()
            } else {
                caption.clone()
            },
            caption: vec![span("", caption)],
            notes,
            action: t(T::GotIt),
            ..frame
        }
    }

    fn waiting(&self, is_alone: bool, is_paused: bool) -> Parts {
        let caption = match self.live.battle.state().rematch_opponent() {
            _ if is_paused => t(T::MatchingPaused),
            Some(name) => fill(T::WaitingForRematch, &[name]),
            None => t(T::Searching),
        };
        let bot = (is_alone && !is_paused)
            .then(|| Button::new("", "", T::PlayTheBot).on(self.on_click(|| HuntEvent::PlayBot)));
        let cancel = Button::new("", "", T::Cancel).on(self.on_click(|| HuntEvent::Stop));
        Parts {
            title: t(T::Battle),
            caption: vec![span("", caption.clone())],
            centre: waiting_dots(),
            notes: vec![group("tools", [bot.unwrap_or_default(), cancel])],
            action: t(T::GotIt),
            announcement: caption,
            ..Parts::default()
        }
    }
}
