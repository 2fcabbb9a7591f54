use core::ops::RangeInclusive;
use core::str::FromStr;

use crate::message::{Code, Message};

/// Words of this many letters or more are drawn as one band.
pub const LONGEST_BAND: u8 = 12;
const HARDEST: u32 = 30;

/// How often a word is met in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commonness {
    /// Among the commonest 2,000.
    Common,
    /// Among the next 3,000.
    Middling,
    /// Any other built-in word.
    Rare,
    /// A word that someone added.
    Unranked,
}

impl Commonness {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Common, Self::Middling, Self::Rare, Self::Unranked];

    /// That of a word with this rank, where 1 is the commonest.
    pub fn of(rank: Option<u32>) -> Self {
        match rank {
            Some(..=2000) => Self::Common,
            Some(..=5000) => Self::Middling,
            Some(_) => Self::Rare,
            None => Self::Unranked,
        }
    }
}

/// How hard the words to draw are, from 1 to 30.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty(u32);

impl Difficulty {
    /// Anything past 30 is as hard as 30.
    pub fn new(level: u32) -> Self {
        Self(level.clamp(1, HARDEST))
    }

    /// The bands of length to draw from: 3–4 letters at first, 10 and more at last.
    pub fn bands(self) -> RangeInclusive<u8> {
        let shortest = 3 + ((self.0 - 1) * 7 / (HARDEST - 1)) as u8;
        shortest..=if self.0 == HARDEST { LONGEST_BAND } else { shortest + 1 }
    }

    /// A word's odds of being drawn, against others of its length. At 0 it is a last resort.
    pub fn weight(self, commonness: Commonness) -> u32 {
        match commonness {
            Commonness::Common => HARDEST + 3 - self.0,
            Commonness::Middling => self.0.saturating_sub(5).min(10),
            Commonness::Rare => self.0.saturating_sub(15),
            Commonness::Unranked => 8,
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
        level.map(Self::new).ok_or_else(refusal)
    }
}
