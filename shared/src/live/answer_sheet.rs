use alloc::vec::Vec;

use super::matches::PATIENCE_MS;
use crate::api::{GivenAnswer, RoomPlayer, SeatPlay};
use crate::message::{Code, Message};
use crate::words::Asked;

/// One player's answers to the words of a battle or a race.
pub struct AnswerSheet {
    /// The match's words by their indexes, in the order in which this player gets them.
    order: Vec<usize>,
    answers: Vec<GivenAnswer>,
    /// When the current word vanishes.
    vanishes_at: u64,
    /// The time that the player has taken, up to the last answer or until the sheet was closed.
    took_ms: u64,
    is_done: bool,
    pub has_quit: bool,
    pub is_late: bool,
    away_since: Option<u64>,
}

impl AnswerSheet {
    pub fn new(order: Vec<usize>) -> Self {
        Self {
            order,
            answers: Vec::new(),
            vanishes_at: 0,
            took_ms: 0,
            is_done: false,
            has_quit: false,
            is_late: false,
            away_since: None,
        }
    }

    /// How many words have been answered, or `None` once the sheet is done.
    pub fn index(&self) -> Option<u32> {
        (!self.is_done).then_some(self.answers.len() as u32)
    }

    /// The words that are left, from the current one.
    pub fn ahead<'a>(&self, words: &'a [Asked]) -> impl Iterator<Item = &'a Asked> {
        let done = if self.is_done { self.order.len() } else { self.answers.len() };
        self.order[done..].iter().map(|&word| &words[word])
    }

    pub fn order(&self) -> &[usize] {
        &self.order
    }

    pub fn answers(&self) -> &[GivenAnswer] {
        &self.answers
    }

    pub fn marks(&self) -> Vec<bool> {
        self.answers.iter().map(|it| it.correct).collect()
    }

    pub fn show_until(&mut self, time: u64) {
        self.vanishes_at = time;
    }

    /// Notes that the current word has vanished early.
    pub fn dismiss(&mut self, index: u32) {
        if self.index() == Some(index) {
            self.vanishes_at = 0;
        }
    }

    pub fn show_ms(&self, now: u64) -> u32 {
        self.vanishes_at.saturating_sub(now) as u32
    }

    pub fn attend(&mut self, is_online: bool, now: u64) {
        self.away_since = (!is_online).then(|| self.away_since.unwrap_or(now));
    }

    pub fn is_away(&self) -> bool {
        self.away_since.is_some()
    }

    /// Until when the other players wait for this one.
    pub fn awaited_until(&self) -> u64 {
        if self.is_done { 0 } else { self.away_since.map_or(u64::MAX, |it| it + PATIENCE_MS) }
    }

    /// Records an answer to the current word. Returns that word, and whether the answer is right.
    pub fn answer<'a>(
        &mut self,
        words: &'a [Asked],
        index: u32,
        text: &str,
        elapsed_ms: u64,
    ) -> Result<(&'a Asked, bool), Message> {
        let index = self.index().filter(|&it| it == index).ok_or(Code::WrongIndex)? as usize;
        let (word, asked) = (self.order[index] as u32, &words[self.order[index]]);
        let correct = asked.judge(text)?;
        self.answers.push(GivenAnswer {
            word,
            way: asked.question.way,
            typed: text.into(),
            correct,
        });
        (self.took_ms, self.is_done) = (elapsed_ms, index + 1 == words.len());
        Ok((asked, correct))
    }

    /// Ends the sheet with `ms` as the time taken, unless it is already done.
    pub fn close(&mut self, ms: u64) {
        if !self.is_done {
            (self.took_ms, self.is_done) = (ms, true);
        }
    }

    /// Like [`Self::close`], at the player's own wish.
    pub fn give_up(&mut self, ms: u64) {
        self.has_quit |= !self.is_done;
        self.close(ms);
    }

    /// The player's result so far.
    pub fn player(&self, seat: u32) -> RoomPlayer {
        RoomPlayer {
            seat,
            correct: self.answers.iter().filter(|it| it.correct).count() as u32,
            answered: self.answers.len() as u32,
            time_ms: ((self.took_ms + 50) / 100 * 100) as u32,
            quit: self.has_quit,
            late: self.is_late,
            ..RoomPlayer::default()
        }
    }

    pub fn play(&self, seat: u32) -> SeatPlay {
        SeatPlay { seat, answers: self.answers.clone(), ..SeatPlay::default() }
    }
}

/// When a match with these sheets ends early, since nobody is left to wait for. While no sheet is done,
/// nobody is kept waiting, so a class whose network fails keeps its round.
pub fn all_done_at<'a>(sheets: impl Iterator<Item = &'a AnswerSheet> + Clone) -> u64 {
    let last = sheets.clone().map(AnswerSheet::awaited_until).max();
    last.map_or(0, |last| if sheets.into_iter().any(|it| it.is_done) { last } else { u64::MAX })
}
