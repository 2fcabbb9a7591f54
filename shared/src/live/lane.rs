use alloc::string::String;
use alloc::vec::Vec;

use crate::api::{Card, Performance};
use crate::message::{Code, Message};
use crate::words::spelling::judge;

/// One player's way through a row of words.
#[derive(Clone)]
pub struct Lane {
    typed: Vec<String>,
    marks: Vec<bool>,
    /// When the word in hand vanishes.
    vanishes_at: u64,
    /// How long it has taken, up to its last answer or its close.
    took_ms: u64,
    is_done: bool,
}

impl Lane {
    pub fn new() -> Self {
        Self { typed: Vec::new(), marks: Vec::new(), vanishes_at: 0, took_ms: 0, is_done: false }
    }

    /// That of the word in hand, or `None` once the lane is done.
    pub fn index(&self) -> Option<usize> {
        (!self.is_done).then_some(self.marks.len())
    }

    pub fn marks(&self) -> &[bool] {
        &self.marks
    }

    pub fn show_until(&mut self, time: u64) {
        self.vanishes_at = time;
    }

    /// Notes that the word in hand has vanished early.
    pub fn dismiss(&mut self, index: u32) {
        if self.index() == Some(index as usize) {
            self.vanishes_at = 0;
        }
    }

    pub fn show_ms(&self, now: u64) -> u32 {
        self.vanishes_at.saturating_sub(now) as u32
    }

    /// Returns whether it was right.
    pub fn answer(
        &mut self,
        words: &[Card],
        index: u32,
        text: &str,
        elapsed_ms: u64,
    ) -> Result<bool, Message> {
        let index = self.index().filter(|&it| it as u32 == index).ok_or(Code::WrongIndex)?;
        let is_right = judge(text, &words[index].word)?;
        self.typed.push(text.into());
        self.marks.push(is_right);
        (self.took_ms, self.is_done) = (elapsed_ms, index + 1 == words.len());
        Ok(is_right)
    }

    /// Ends it, unless it is done already, as though it had taken this long.
    pub fn close(&mut self, ms: u64) {
        if !self.is_done {
            (self.took_ms, self.is_done) = (ms, true);
        }
    }

    /// So far.
    pub fn performance(&self) -> Performance {
        Performance {
            correct: self.marks.iter().filter(|&&it| it).count() as u32,
            time_ms: ((self.took_ms + 50) / 100 * 100) as u32,
            typed: self.typed.clone(),
            marks: self.marks.clone(),
        }
    }
}
