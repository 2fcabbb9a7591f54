use alloc::string::String;
use alloc::vec::Vec;

use crate::api::Input;
use crate::run::ticks;
use crate::words::Asked;

/// How long a verdict shows. A miss stays long enough for the right answer to be read and heard.
const RIGHT_TICKS: u32 = ticks(600);
const MISS_TICKS: u32 = ticks(2500);

/// The question that a game is waiting for.
#[derive(Clone)]
pub struct OpenQuestion {
    /// The place of its word in the deck.
    pub word: u8,
    /// The question, with its answer.
    pub asked: Asked,
    /// The choice or the tiles that have been picked, in order.
    pub picks: Vec<u8>,
    /// `None` until it has been answered.
    pub verdict: Option<Verdict>,
}

/// What an answer came to.
#[derive(Clone, Copy)]
pub struct Verdict {
    /// Whether it was right.
    pub is_right: bool,
    /// How much longer it shows.
    pub ticks_left: u32,
}

impl OpenQuestion {
    /// The texts of its choices or its tiles.
    pub fn options(&self) -> Vec<&str> {
        match &self.asked.question.input {
            Input::Choose { choices } => choices.iter().map(|it| it.text.as_str()).collect(),
            Input::Arrange { tiles, .. } => tiles.iter().map(String::as_str).collect(),
            Input::Type { .. } => Vec::new(),
        }
    }

    /// What has been picked. Letters fill their outline, and the blanks that are left stay in it.
    pub fn answer(&self) -> String {
        let options = self.options();
        let picks = self.picks.iter().map(|&it| options[usize::from(it)]);
        self.asked.question.input.spell_out(picks)
    }

    /// Returns whether the pick was possible. A choice, or the last tile, brings the verdict.
    pub(super) fn pick(&mut self, option: u8) -> bool {
        let count = self.options().len();
        if self.verdict.is_some() || usize::from(option) >= count || self.picks.contains(&option) {
            return false;
        }
        self.picks.push(option);
        if self.picks.len() == count || matches!(self.asked.question.input, Input::Choose { .. }) {
            let is_right = self.asked.judge_picks(&self.answer());
            let ticks_left = if is_right { RIGHT_TICKS } else { MISS_TICKS };
            self.verdict = Some(Verdict { is_right, ticks_left });
        }
        true
    }
}
