use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::lane::Lane;
use super::protocol::{Rival, ToPlayer};
use super::{COUNTDOWN_MS, bot};
use crate::api::{Card, Performance};
use crate::message::{Code, Message};

/// How many words a battle has, if the bank has as many.
pub const WORDS: usize = 10;
/// How many letters they have.
pub const BANDS: RangeInclusive<u8> = 5..=9;
/// What the winner gains and the loser gives up.
pub const XP: i32 = 30;
/// How many of one pair's battles move XP in a day.
pub const XP_BATTLES_A_DAY: u32 = 3;
const LOOK_MS: u64 = 2000;
const LIMIT_MS: u64 = 60_000;

/// 0 or 1. The bot is always 1.
pub type Side = usize;

/// Two players, the same words, and a minute. Each method returns what to tell whom.
#[derive(Clone)]
pub struct Battle {
    words: Vec<Card>,
    starts_at: u64,
    has_started: bool,
    lanes: [Lane; 2],
    /// What the bot has yet to answer, and how long after the start.
    bot: VecDeque<(u64, String)>,
}

type News = Vec<(Side, ToPlayer)>;

impl Battle {
    /// Starts the countdown. With a seed, side 1 is the bot. There must be a word.
    pub fn new(words: Vec<Card>, now: u64, bot_seed: Option<u32>) -> Self {
        let starts_at = now + COUNTDOWN_MS;
        let bot = bot_seed.map(|seed| bot::script(&words, seed)).unwrap_or_default();
        Self { words, starts_at, has_started: false, lanes: [Lane::new(), Lane::new()], bot }
    }

    /// Its words.
    pub fn words(&self) -> &[Card] {
        &self.words
    }

    /// How many words each side has answered.
    pub fn answered(&self) -> [u32; 2] {
        self.lanes.each_ref().map(|lane| lane.marks().len() as u32)
    }

    /// All that a side needs in order to take the battle up, at its start or after reconnecting.
    pub fn briefing(&self, side: Side, opponent: Option<Rival>, now: u64) -> Vec<ToPlayer> {
        let until = |time: u64| time.saturating_sub(now) as u32;
        let (starts_in_ms, ends_in_ms) = (until(self.starts_at), until(self.ends_at()));
        let battle =
            ToPlayer::Battle { opponent, size: self.words.len() as u32, starts_in_ms, ends_in_ms };
        [battle, self.progress(side)].into_iter().chain(self.word(side, now)).collect()
    }

    /// Does whatever has come due.
    pub fn advance(&mut self, now: u64) -> News {
        let mut news = Vec::new();
        if !self.has_started && now >= self.starts_at {
            // The clock starts when the first word goes out, however late that is.
            (self.starts_at, self.has_started) = (now, true);
            for side in 0..2 {
                self.lanes[side].show_until(now + LOOK_MS);
                news.extend(self.word(side, now).map(|word| (side, word)));
            }
        }
        // Nobody is kept waiting for the bot.
        let bot_until = if self.lanes[0].index().is_none() {
            u64::MAX
        } else {
            now.saturating_sub(self.starts_at)
        };
        while let Some((time, text)) = self.bot.pop_front_if(|(time, _)| *time <= bot_until) {
            let index = self.answered()[1];
            if self.lanes[1].answer(&self.words, index, &text, time).is_ok() {
                news.push((0, self.progress(0)));
            }
        }
        if now >= self.ends_at() {
            self.lanes.iter_mut().for_each(|lane| lane.close(LIMIT_MS));
        }
        news
    }

    /// Judges an answer, and gives the next word.
    pub fn answer(
        &mut self,
        side: Side,
        index: u32,
        text: &str,
        now: u64,
    ) -> Result<News, Message> {
        if !self.has_started || now >= self.ends_at() {
            return Err(Code::WrongIndex.into());
        }
        let correct = self.lanes[side].answer(&self.words, index, text, now - self.starts_at)?;
        self.lanes[side].show_until(now + LOOK_MS);
        let card = self.words[index as usize].clone();
        let mut news = vec![(side, ToPlayer::Verdict { index, correct, card })];
        news.extend([0, 1].map(|side| (side, self.progress(side))));
        news.extend(self.word(side, now).map(|word| (side, word)));
        Ok(news)
    }

    /// Notes that a word has vanished early.
    pub fn dismiss(&mut self, side: Side, index: u32) {
        if self.has_started {
            self.lanes[side].dismiss(index);
        }
    }

    /// The side keeps what it has, and is taken to have used the whole minute.
    pub fn give_up(&mut self, side: Side) {
        self.lanes[side].close(LIMIT_MS);
    }

    /// How each side did, once both are done.
    pub fn performances(&self) -> Option<[Performance; 2]> {
        let is_over = self.lanes.iter().all(|lane| lane.index().is_none());
        is_over.then(|| self.lanes.each_ref().map(Lane::performance))
    }

    fn ends_at(&self) -> u64 {
        self.starts_at + LIMIT_MS
    }

    fn word(&self, side: Side, now: u64) -> Option<ToPlayer> {
        let (lane, index) =
            (&self.lanes[side], self.lanes[side].index().filter(|_| self.has_started)?);
        Some(ToPlayer::Word {
            index: index as u32,
            text: self.words[index].word.clone(),
            show_ms: lane.show_ms(now),
        })
    }

    fn progress(&self, side: Side) -> ToPlayer {
        ToPlayer::Progress {
            you: self.lanes[side].marks().into(),
            opponent: self.lanes[1 - side].marks().into(),
        }
    }
}
