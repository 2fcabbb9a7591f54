use core::ops::RangeInclusive;
use core::str::FromStr;

use crate::api::SchoolLevel;
use crate::message::{Code, Message};

/// Words of this many letters or more are drawn as one band.
pub const LONGEST_BAND: u8 = 12;
const HARDEST: u32 = 30;

/// The words go up one school level after this many stages.
const STAGES_TO_A_LEVEL: u32 = 10;

/// How long and how advanced the words to draw are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    /// From 1 to 30.
    length: u32,
    level: SchoolLevel,
}

impl Difficulty {
    /// The difficulty of a stage, for a player who starts at this level.
    pub fn new(stage: u32, start: SchoolLevel) -> Self {
        let rise = stage.saturating_sub(1) / STAGES_TO_A_LEVEL;
        let level = SchoolLevel::ALL.get(start as usize + rise as usize).copied();
        Self { length: stage.clamp(1, HARDEST), level: level.unwrap_or(SchoolLevel::Advanced) }
    }

    /// The level that most of its words are from.
    pub fn level(self) -> SchoolLevel {
        self.level
    }

    /// The bands of length to draw from: 3–4 letters at first, 10 and more at last.
    pub fn bands(self) -> RangeInclusive<u8> {
        let shortest = 3 + ((self.length - 1) * 7 / (HARDEST - 1)) as u8;
        shortest..=if self.length == HARDEST { LONGEST_BAND } else { shortest + 1 }
    }

    /// A word's odds of being drawn, against others of its length. At 0 it is a last resort.
    /// A word that someone has added has no level.
    pub fn weight(self, level: Option<SchoolLevel>) -> u32 {
        match level {
            None => 8,
            Some(level) if level == self.level => 32,
            Some(level) if level as u8 + 1 == self.level as u8 => 8,
            Some(_) => 0,
        }
    }
}

impl FromStr for Difficulty {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let level = match text.to_lowercase().as_str() {
            "easy" => Some(1),
            "medium" => Some(HARDEST / 2),
            "hard" => Some(HARDEST),
            number => number.parse().ok().filter(|&level| level > 0),
        };
        let refusal = || Code::Invalid.with("difficulty is a number from 1, easy, medium or hard");
        let length = level.ok_or_else(refusal)?.min(HARDEST);
        // The numbers run through every school level.
        let level =
            SchoolLevel::ALL[(length as usize - 1) * SchoolLevel::ALL.len() / HARDEST as usize];
        Ok(Self { length, level })
    }
}
