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
    /// How long it took, once it is done.
    took_ms: Option<u64>,
}

impl Lane {
    pub fn new() -> Self {
        Self { typed: Vec::new(), marks: Vec::new(), vanishes_at: 0, took_ms: None }
    }

    /// That of the word in hand, or `None` once the lane is done.
    pub fn index(&self) -> Option<usize> {
        self.took_ms.is_none().then_some(self.marks.len())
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
        elapsed_ms: u64,
    ) -> Result<bool, Message> {
        let index = self.index().filter(|&it| it as u32 == index).ok_or(Code::WrongIndex)?;
        let is_right = judge(text, &words[index].word)?;
        self.typed.push(text.into());
        self.marks.push(is_right);
        if index + 1 == words.len() {
            self.took_ms = Some(elapsed_ms);
        }
        Ok(is_right)
    }

    /// Ends it, unless it is done already, as though it had taken this long.
    pub fn close(&mut self, ms: u64) {
        self.took_ms.get_or_insert(ms);
    }

    /// `None` until it is done.
    pub fn performance(&self) -> Option<Performance> {
        Some(Performance {
            correct: self.marks.iter().filter(|&&it| it).count() as u32,
            time_ms: ((self.took_ms? + 50) / 100 * 100) as u32,
            typed: self.typed.clone(),
            marks: self.marks.clone(),
        })
    }
}
