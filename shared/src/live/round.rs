use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::COUNTDOWN_MS;
use super::lane::Lane;
use super::protocol::{Recap, RoundView, ToPlayer};
use crate::api::{Card, Performance, RoomMode, RoomRules};
use crate::message::{Code, Message};
use crate::words::spelling::{outline, without_word};

/// Any number of players, the same words, and one clock. Players go by their seats' numbers.
#[derive(Clone)]
pub struct Round {
    number: u32,
    rules: RoomRules,
    words: Vec<Card>,
    starts_at: u64,
    phase: Phase,
    lanes: BTreeMap<u32, Lane>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Countdown,
    Running,
    Over,
}

/// Where a player stands in a round.
pub struct Placing {
    /// The player's.
    pub seat: u32,
    /// Counted from 1. Those who are level share one.
    pub rank: u32,
    /// So far.
    pub performance: Performance,
}

impl Round {
    /// Starts the countdown. There must be a word.
    pub(super) fn new(number: u32, rules: RoomRules, words: Vec<Card>, now: u64) -> Self {
        let (starts_at, phase) = (now + COUNTDOWN_MS, Phase::Countdown);
        Self { number, rules, words, starts_at, phase, lanes: BTreeMap::new() }
    }

    /// The room's, when it started.
    pub fn rules(&self) -> &RoomRules {
        &self.rules
    }

    /// Its words.
    pub fn words(&self) -> &[Card] {
        &self.words
    }

    /// Whether nothing in it will change.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// More words right comes first, and then less time.
    pub fn placings(&self) -> Vec<Placing> {
        let merit = |it: &Placing| (Reverse(it.performance.correct), it.performance.time_ms);
        let placing = |(&seat, lane): (&u32, &Lane)| Placing {
            seat,
            rank: 1,
            performance: lane.performance(),
        };
        let mut placings: Vec<_> = self.lanes.iter().map(placing).collect();
        placings.sort_by_key(merit);
        for place in 1..placings.len() {
            let is_level = merit(&placings[place]) == merit(&placings[place - 1]);
            placings[place].rank =
                if is_level { placings[place - 1].rank } else { place as u32 + 1 };
        }
        placings
    }

    pub(super) fn has(&self, seat: u32) -> bool {
        self.lanes.contains_key(&seat)
    }

    /// Whether a player has words left to answer.
    pub(super) fn awaits(&self, seat: u32) -> bool {
        self.lanes.get(&seat).is_some_and(|lane| lane.index().is_some())
    }

    /// Lets a player in, once, with whatever time is left.
    pub(super) fn admit(&mut self, seat: u32, now: u64) {
        if !self.is_over() && !self.has(seat) {
            let mut lane = Lane::new();
            lane.show_until(now + self.look_ms());
            self.lanes.insert(seat, lane);
        }
    }

    /// Leaves no trace of a player.
    pub(super) fn strike_out(&mut self, seat: u32) {
        self.lanes.remove(&seat);
    }

    /// Does whatever has come due, and returns whether anything had.
    pub(super) fn advance(&mut self, now: u64) -> bool {
        let is_all_done = self.lanes.values().all(|lane| lane.index().is_none());
        match self.phase {
            Phase::Countdown if now >= self.starts_at => {
                (self.starts_at, self.phase) = (now, Phase::Running);
                let vanishes_at = now + self.look_ms();
                self.lanes.values_mut().for_each(|lane| lane.show_until(vanishes_at));
            }
            Phase::Running if is_all_done || now >= self.ends_at() => self.end(),
            _ => return false,
        }
        true
    }

    /// Whoever has not finished is taken to have used all the time.
    pub(super) fn end(&mut self) {
        let limit = self.limit_ms();
        self.lanes.values_mut().for_each(|lane| lane.close(limit));
        self.phase = Phase::Over;
    }

    /// Judges an answer, and gives the next word.
    pub(super) fn answer(
        &mut self,
        seat: u32,
        index: u32,
        text: &str,
        now: u64,
    ) -> Result<Vec<ToPlayer>, Message> {
        let is_open = self.phase == Phase::Running && now < self.ends_at();
        let vanishes_at = now + self.look_ms();
        let lane = self.lanes.get_mut(&seat).filter(|_| is_open).ok_or(Code::WrongIndex)?;
        let correct = lane.answer(&self.words, index, text, now - self.starts_at)?;
        lane.show_until(vanishes_at);
        let card = self.words[index as usize].clone();
        let mut news = vec![ToPlayer::Verdict { index, correct, card }];
        news.extend(self.task(seat, now));
        Ok(news)
    }

    pub(super) fn dismiss(&mut self, seat: u32, index: u32) {
        if let Some(lane) = self.lanes.get_mut(&seat).filter(|_| self.phase == Phase::Running) {
            lane.dismiss(index);
        }
    }

    pub(super) fn give_up(&mut self, seat: u32) {
        let limit = self.limit_ms();
        self.lanes.entry(seat).and_modify(|lane| lane.close(limit));
    }

    /// The word in hand, or a clue to it.
    pub(super) fn task(&self, seat: u32, now: u64) -> Option<ToPlayer> {
        let lane = self.lanes.get(&seat).filter(|_| self.phase == Phase::Running)?;
        let (index, card) = (lane.index()? as u32, &self.words[lane.index()?]);
        let [meaning_zh, meaning_en] = [&card.meaning_zh, &card.meaning_en]
            .map(|meaning| meaning.as_ref().map(|it| without_word(it, &card.word)));
        Some(match (self.rules.mode, meaning_zh.is_some() || meaning_en.is_some()) {
            (RoomMode::Meaning, true) => {
                ToPlayer::Clue { index, outline: outline(&card.word), meaning_zh, meaning_en }
            }
            _ => ToPlayer::Word { index, text: card.word.clone(), show_ms: lane.show_ms(now) },
        })
    }

    pub(super) fn view(&self, seat: Option<u32>, now: u64) -> RoundView {
        let until = |time: u64| time.saturating_sub(now) as u32;
        let lane = seat.and_then(|seat| self.lanes.get(&seat));
        RoundView {
            number: self.number,
            size: self.words.len() as u32,
            starts_in_ms: until(self.starts_at),
            ends_in_ms: if self.is_over() { 0 } else { until(self.ends_at()) },
            look_ms: self.look_ms() as u32,
            over: self.is_over(),
            playing: seat.is_some_and(|seat| self.awaits(seat)),
            marks: lane.map(|lane| lane.marks().into()).unwrap_or_default(),
        }
    }

    /// Its words, which nobody is told of until it is over.
    pub(super) fn recap(&self, seat: Option<u32>) -> Option<ToPlayer> {
        let own = seat.and_then(|seat| self.lanes.get(&seat)).map(Lane::performance);
        let recap = |(index, card): (usize, &Card)| {
            let marks = self.lanes.values().filter_map(|lane| lane.marks().get(index));
            let typed: Option<&String> = own.as_ref().and_then(|it| it.typed.get(index));
            Recap {
                card: card.clone(),
                answers: marks.clone().count() as u32,
                misses: marks.filter(|&&is_right| !is_right).count() as u32,
                typed: typed.cloned(),
            }
        };
        self.is_over()
            .then(|| ToPlayer::Recap { words: self.words.iter().enumerate().map(recap).collect() })
    }

    fn look_ms(&self) -> u64 {
        u64::from(self.rules.look_seconds) * 1000
    }

    fn limit_ms(&self) -> u64 {
        u64::from(self.rules.seconds) * 1000
    }

    fn ends_at(&self) -> u64 {
        self.starts_at + self.limit_ms()
    }
}
