use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::RangeInclusive;

use super::answer_sheet::{AnswerSheet, all_done_at};
use super::battle_bot;
use super::matches::{COUNTDOWN_MS, Match, Outbox, Phase, ranked};
use super::protocol::{FromPlayer, OpponentState, RoundView, ToPlayer};
use crate::api::{Card, MatchDetail, RoomPlayer};
use crate::message::{Code, Message};
use crate::words::Asked;

/// How many words a battle has, if the bank has as many.
pub const WORDS: usize = 10;
/// How many letters a battle's words have.
pub const BANDS: RangeInclusive<u8> = 5..=9;
/// What the winner gains and the loser gives up.
pub const XP: i32 = 30;
/// How many of one pair's battles move XP in a day.
pub const XP_BATTLES_A_DAY: u32 = 3;
const LOOK_MS: u64 = 2000;
const LIMIT_MS: u64 = 60_000;

const SEATS: [u32; 2] = [1, 2];

/// Two players, in seats 1 and 2, spell the same words within a minute.
pub struct Battle {
    words: Vec<Asked>,
    starts_at: u64,
    phase: Phase,
    sheets: [AnswerSheet; 2],
    /// The bot's remaining answers, each with its time from the start.
    bot: VecDeque<(u64, String)>,
}

fn opponent_of(seat: u32) -> u32 {
    3 - seat
}

impl Battle {
    /// Starts the countdown. With a seed, seat 2 is the bot. `words` must not be empty.
    pub fn new(words: Vec<Card>, now: u64, bot_seed: Option<u32>) -> Self {
        Self {
            bot: bot_seed.map(|seed| battle_bot::script(&words, seed)).unwrap_or_default(),
            sheets: SEATS.map(|_| AnswerSheet::new((0..words.len()).collect())),
            words: words.into_iter().map(Asked::flash).collect(),
            starts_at: now + COUNTDOWN_MS,
            phase: Phase::Countdown,
        }
    }

    fn sheet(&self, seat: u32) -> &AnswerSheet {
        &self.sheets[seat as usize - 1]
    }

    fn sheet_mut(&mut self, seat: u32) -> &mut AnswerSheet {
        &mut self.sheets[seat as usize - 1]
    }

    fn ends_at(&self) -> u64 {
        self.starts_at + LIMIT_MS
    }

    /// Whether every person in it has given up.
    fn is_deserted(&self) -> bool {
        self.sheet(1).has_quit && (self.sheet(2).has_quit || !self.bot.is_empty())
    }

    /// Nobody is kept waiting for the bot.
    fn bot_answers_at(&self) -> u64 {
        match self.bot.front() {
            None => u64::MAX,
            Some(_) if self.sheet(1).index().is_none() => 0,
            Some((time, _)) => self.starts_at + time,
        }
    }

    fn word(&self, seat: u32, now: u64) -> Option<ToPlayer> {
        let sheet = Some(self.sheet(seat)).filter(|_| self.phase == Phase::Running)?;
        let text = sheet.ahead(&self.words).next()?.card.word.clone();
        Some(ToPlayer::Word { index: sheet.index()?, text, show_ms: sheet.show_ms(now) })
    }

    fn progress(&self, seat: u32) -> ToPlayer {
        let (own, other) = (self.sheet(seat), self.sheet(opponent_of(seat)));
        ToPlayer::Progress { you: own.marks(), opponent: other.marks(), gave_up: own.has_quit }
    }

    fn state_of(&self, seat: u32) -> OpponentState {
        match self.sheet(seat) {
            sheet if sheet.has_quit => OpponentState::GaveUp,
            sheet if sheet.is_away() => OpponentState::Away,
            _ => OpponentState::Here,
        }
    }

    /// Changes a sheet, and tells the opponent if that changes its player's state.
    fn change(&mut self, seat: u32, out: &mut Outbox, change: impl FnOnce(&mut AnswerSheet)) {
        let before = self.state_of(seat);
        change(self.sheet_mut(seat));
        if self.state_of(seat) != before {
            out.tell(opponent_of(seat), ToPlayer::Opponent { state: self.state_of(seat) });
        }
    }
}

impl Match for Battle {
    fn phase(&self) -> Phase {
        self.phase
    }

    fn due_at(&self) -> u64 {
        match self.phase {
            Phase::Countdown if self.is_deserted() => 0,
            Phase::Countdown => self.starts_at,
            Phase::Running => {
                self.ends_at().min(self.bot_answers_at()).min(all_done_at(self.sheets.iter()))
            }
            Phase::Over => u64::MAX,
        }
    }

    fn advance(&mut self, now: u64, out: &mut Outbox) {
        if self.phase == Phase::Countdown && now >= self.due_at() {
            // The clock starts when the first word goes out, however late that is.
            (self.starts_at, self.phase) = (now, Phase::Running);
            for seat in SEATS {
                self.sheet_mut(seat).show_until(now + LOOK_MS);
                self.word(seat, now).into_iter().for_each(|word| out.tell(seat, word));
            }
        }
        while self.phase == Phase::Running && now >= self.bot_answers_at() {
            let (time, text) = self.bot.pop_front().unwrap_or_default();
            let index = self.sheet(2).answers().len() as u32;
            if self.sheets[1].answer(&self.words, index, &text, time).is_ok() {
                out.tell(1, self.progress(1));
            }
        }
        if self.phase == Phase::Running && now >= self.due_at() {
            self.end(out);
        }
    }

    fn attend(&mut self, seat: u32, is_online: bool, now: u64, out: &mut Outbox) {
        self.change(seat, out, |sheet| sheet.attend(is_online, now));
    }

    fn input(
        &mut self,
        seat: u32,
        input: &FromPlayer,
        now: u64,
        out: &mut Outbox,
    ) -> Result<(), Message> {
        let is_open = self.phase == Phase::Running && now < self.ends_at();
        match (input, Some(&mut self.sheets[seat as usize - 1]).filter(|_| is_open)) {
            (&FromPlayer::Answer { index, ref text }, sheet) => {
                let sheet = sheet.ok_or(Code::WrongIndex)?;
                let (asked, correct) =
                    sheet.answer(&self.words, index, text, now - self.starts_at)?;
                sheet.show_until(now + LOOK_MS);
                out.tell(seat, ToPlayer::Verdict { index, correct, card: asked.card.clone() });
                SEATS.into_iter().for_each(|seat| out.tell(seat, self.progress(seat)));
                self.word(seat, now).into_iter().for_each(|word| out.tell(seat, word));
            }
            (&FromPlayer::Dismiss { index }, Some(sheet)) => sheet.dismiss(index),
            _ => {}
        }
        Ok(())
    }

    /// The player's answers stand, and their time is the whole minute.
    fn give_up(&mut self, seat: u32, out: &mut Outbox) {
        self.change(seat, out, |sheet| sheet.give_up(LIMIT_MS));
        out.tell(seat, self.progress(seat));
    }

    fn end(&mut self, _: &mut Outbox) {
        self.sheets.iter_mut().for_each(|sheet| sheet.close(LIMIT_MS));
        self.phase = Phase::Over;
    }

    fn placings(&self) -> Vec<RoomPlayer> {
        let players = SEATS.map(|seat| self.sheet(seat).player(seat));
        ranked(players.map(|it| ((Reverse(it.correct), it.time_ms), it)).into())
    }

    /// A battle's own messages say it all.
    fn view(&self, _: Option<u32>, _: u64) -> RoundView {
        RoundView::default()
    }

    /// Whoever sends it names the opponent, since only they know who may see which names.
    fn briefing(&self, seat: Option<u32>, now: u64) -> Vec<ToPlayer> {
        let Some(seat) = seat else { return Vec::new() };
        let until = |time: u64| time.saturating_sub(now) as u32;
        let (starts_in_ms, ends_in_ms) = (until(self.starts_at), until(self.ends_at()));
        let battle = ToPlayer::Battle {
            opponent: None,
            size: self.words.len() as u32,
            starts_in_ms,
            ends_in_ms,
        };
        let state = Some(self.state_of(opponent_of(seat))).filter(|&it| it != OpponentState::Here);
        let opponent = state.map(|state| ToPlayer::Opponent { state });
        [battle, self.progress(seat)]
            .into_iter()
            .chain(opponent)
            .chain(self.word(seat, now))
            .collect()
    }

    fn detail(&self) -> MatchDetail {
        MatchDetail {
            words: self.words.iter().map(|it| it.card.clone()).collect(),
            plays: SEATS.map(|seat| self.sheet(seat).play(seat)).into(),
            ..MatchDetail::default()
        }
    }
}
