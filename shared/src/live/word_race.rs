use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::answer_sheet::{AnswerSheet, all_done_at};
use super::matches::{COUNTDOWN_MS, Change, Entrant, Match, Outbox, Phase, ranked};
use super::protocol::{FromPlayer, Recap, RoundView, ToPlayer};
use crate::api::{Card, Input, MatchDetail, Prompt, Question, RoomPlayer, RoomRules, Way};
use crate::message::{Code, Message};
use crate::rng::Rng;
use crate::words::Asked;

/// A room's players answer the same questions against one clock. Each has them in an order of their own, so
/// that a neighbour's screen gives little away.
pub struct WordRace {
    words: Vec<Asked>,
    look_ms: u64,
    limit_ms: u64,
    counts_speed: bool,
    starts_at: u64,
    phase: Phase,
    sheets: BTreeMap<u32, AnswerSheet>,
    rng: Rng,
}

impl WordRace {
    /// Starts the countdown. `words` must not be empty.
    pub fn new(
        rules: &RoomRules,
        words: Vec<Asked>,
        entrants: &[Entrant],
        seed: u32,
        now: u64,
    ) -> Self {
        let mut race = Self {
            words,
            look_ms: u64::from(rules.look_seconds) * 1000,
            limit_ms: u64::from(rules.seconds) * 1000,
            counts_speed: rules.speed,
            starts_at: now + COUNTDOWN_MS,
            phase: Phase::Countdown,
            sheets: BTreeMap::new(),
            rng: Rng::new(seed),
        };
        entrants.iter().for_each(|it| race.admit(it.seat, now));
        race
    }

    /// Lets a player in, with whatever time is left.
    fn admit(&mut self, seat: u32, now: u64) {
        let mut order = Vec::from_iter(0..self.words.len());
        self.rng.shuffle(&mut order);
        let mut sheet = AnswerSheet::new(order);
        sheet.show_until(now + self.look_ms);
        sheet.is_late = self.phase == Phase::Running;
        self.sheets.insert(seat, sheet);
    }

    /// The current question.
    fn task(&self, seat: u32, now: u64) -> Option<ToPlayer> {
        let sheet = self.sheets.get(&seat).filter(|_| self.phase == Phase::Running)?;
        let (index, Asked { card, question, .. }) =
            (sheet.index()?, sheet.ahead(&self.words).next()?);
        Some(match question.clone() {
            Question { way: Way::Flash, .. } => {
                ToPlayer::Word { index, text: card.word.clone(), show_ms: sheet.show_ms(now) }
            }
            Question {
                way: Way::Meaning,
                prompt: Prompt { meaning_zh, meaning_en, picture, .. },
                input: Input::Type { outline: Some(outline) },
            } => ToPlayer::Clue { index, outline, meaning_zh, meaning_en, picture },
            question => ToPlayer::Question { index, question },
        })
    }

    /// The words with how they fared, in the order in which this seat had them.
    fn recap(&self, seat: Option<u32>) -> ToPlayer {
        let own = seat.and_then(|seat| self.sheets.get(&seat));
        let recap = |index: usize| {
            let word = own.map_or(index, |sheet| sheet.order()[index]);
            let all = self.sheets.values().flat_map(AnswerSheet::answers);
            let answers = all.filter(|it| it.word as usize == word);
            Recap {
                card: self.words[word].card.clone(),
                answers: answers.clone().count() as u32,
                misses: answers.filter(|it| !it.correct).count() as u32,
                typed: own.and_then(|sheet| Some(sheet.answers().get(index)?.typed.clone())),
            }
        };
        ToPlayer::Recap { words: (0..self.words.len()).map(recap).collect() }
    }

    fn ends_at(&self) -> u64 {
        self.starts_at + self.limit_ms
    }
}

impl Match for WordRace {
    fn phase(&self) -> Phase {
        self.phase
    }

    fn due_at(&self) -> u64 {
        match self.phase {
            Phase::Countdown => self.starts_at,
            Phase::Running => self.ends_at().min(all_done_at(self.sheets.values())),
            Phase::Over => u64::MAX,
        }
    }

    fn advance(&mut self, now: u64, out: &mut Outbox) {
        match self.phase {
            _ if now < self.due_at() => {}
            Phase::Countdown => {
                // The clock starts when the first word goes out, however late that is.
                (self.starts_at, self.phase) = (now, Phase::Running);
                self.sheets.values_mut().for_each(|sheet| sheet.show_until(now + self.look_ms));
                out.note(Change::Everything);
            }
            _ => self.end(out),
        }
    }

    fn attend(&mut self, seat: u32, is_online: bool, now: u64, _: &mut Outbox) {
        match self.sheets.get_mut(&seat) {
            Some(sheet) => sheet.attend(is_online, now),
            None if is_online => self.admit(seat, now),
            None => {}
        }
    }

    fn input(
        &mut self,
        seat: u32,
        input: &FromPlayer,
        now: u64,
        out: &mut Outbox,
    ) -> Result<(), Message> {
        let is_open = self.phase == Phase::Running && now < self.ends_at();
        match (input, self.sheets.get_mut(&seat).filter(|_| is_open)) {
            (&FromPlayer::Answer { index, ref text }, sheet) => {
                let sheet = sheet.ok_or(Code::WrongIndex)?;
                let (asked, correct) =
                    sheet.answer(&self.words, index, text, now - self.starts_at)?;
                sheet.show_until(now + self.look_ms);
                out.tell(seat, ToPlayer::Verdict { index, correct, card: asked.card.clone() });
                self.task(seat, now).into_iter().for_each(|task| out.tell(seat, task));
                out.note(Change::Standings);
            }
            (&FromPlayer::Dismiss { index }, Some(sheet)) => sheet.dismiss(index),
            _ => {}
        }
        Ok(())
    }

    fn give_up(&mut self, seat: u32, _: &mut Outbox) {
        self.sheets.entry(seat).and_modify(|sheet| sheet.give_up(self.limit_ms));
    }

    fn remove(&mut self, seat: u32, _: &mut Outbox) {
        self.sheets.remove(&seat);
    }

    /// The time of a player who has not finished is the whole limit.
    fn end(&mut self, _: &mut Outbox) {
        self.sheets.values_mut().for_each(|sheet| sheet.close(self.limit_ms));
        self.phase = Phase::Over;
    }

    fn strike_meanings(&mut self, word: usize) {
        let asked = &mut self.words[word];
        *asked = Asked::flash(Card { word: asked.card.word.clone(), ..Card::default() });
    }

    /// Most right answers first, and then least time if that counts.
    fn placings(&self) -> Vec<RoomPlayer> {
        let players = self.sheets.iter().map(|(&seat, sheet)| sheet.player(seat));
        let merit =
            |it: &RoomPlayer| (Reverse(it.correct), self.counts_speed.then_some(it.time_ms));
        ranked(players.map(|it| (merit(&it), it)).collect())
    }

    fn view(&self, seat: Option<u32>, now: u64) -> RoundView {
        let until = |time: u64| time.saturating_sub(now) as u32;
        let sheet = seat.and_then(|seat| self.sheets.get(&seat));
        let ahead = sheet.into_iter().flat_map(|sheet| sheet.ahead(&self.words));
        RoundView {
            size: self.words.len() as u32,
            starts_in_ms: until(self.starts_at),
            ends_in_ms: until(self.ends_at()),
            look_ms: self.look_ms as u32,
            playing: sheet.is_some_and(|sheet| sheet.index().is_some()),
            // A card's own sound would give its word away.
            media: ahead.take(Asked::AHEAD).flat_map(|it| it.question.media()).collect(),
            marks: sheet.map(AnswerSheet::marks).unwrap_or_default(),
            ..RoundView::default()
        }
    }

    fn briefing(&self, seat: Option<u32>, now: u64) -> Vec<ToPlayer> {
        let recap = (self.phase == Phase::Over).then(|| self.recap(seat));
        Vec::from_iter(recap.or_else(|| self.task(seat?, now)))
    }

    fn detail(&self) -> MatchDetail {
        MatchDetail {
            words: self.words.iter().map(|it| it.card.clone()).collect(),
            plays: self.sheets.iter().map(|(&seat, sheet)| sheet.play(seat)).collect(),
            ..MatchDetail::default()
        }
    }
}
