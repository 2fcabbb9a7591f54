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
    /// When the lane was finished or given up.
    done_at: Option<u64>,
}

impl Lane {
    pub fn new() -> Self {
        Self { typed: Vec::new(), marks: Vec::new(), vanishes_at: 0, done_at: None }
    }

    /// That of the word in hand, or `None` once the lane is done.
    pub fn index(&self) -> Option<usize> {
        self.done_at.is_none().then_some(self.marks.len())
    }

    pub fn marks(&self) -> &[bool] {
        &self.marks
    }

    pub fn show_until(&mut self, time: u64) {
        self.vanishes_at = time;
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
        now: u64,
    ) -> Result<bool, Message> {
        let index = self.index().filter(|&it| it as u32 == index).ok_or(Code::WrongIndex)?;
        let is_right = judge(text, &words[index].word)?;
        self.typed.push(text.into());
        self.marks.push(is_right);
        if index + 1 == words.len() {
            self.done_at = Some(now);
        }
        Ok(is_right)
    }

    /// Ends it, unless it is done already, as though it had taken until `time`.
    pub fn close(&mut self, time: u64) {
        self.done_at.get_or_insert(time);
    }

    /// `None` until it is done.
    pub fn performance(&self, started_at: u64) -> Option<Performance> {
        Some(Performance {
            correct: self.marks.iter().filter(|&&it| it).count() as u32,
            time_ms: ((self.done_at? - started_at + 50) / 100 * 100) as u32,
            typed: self.typed.clone(),
            marks: self.marks.clone(),
        })
    }
}
