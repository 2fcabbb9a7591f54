use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::spelling::{self, Decompose, MAX_ANSWER_CHARS, check_typing, letters, spells};
use crate::api::{Card, Input, Question, Way};
use crate::message::{Code, Message};
use crate::rng::Rng;

/// A question, with what a player must not be told until they have answered it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Asked {
    /// The word that it is about.
    pub card: Card,
    /// What the player is told.
    pub question: Question,
    /// Each answer that is right.
    pub answers: Vec<String>,
}

impl Asked {
    /// How many questions have their sounds and pictures fetched ahead, counting the current one.
    pub const AHEAD: usize = 3;

    /// The word shows, vanishes, and is typed. Any card can be asked so.
    pub fn flash(card: Card) -> Self {
        Self {
            question: Question::flash(card.word.clone()),
            answers: [card.word.clone()].into(),
            card,
        }
    }

    /// Whether an answer is right. A blank one gives up. Text that cannot be an answer is an error, and no miss.
    pub fn judge(&self, text: &str) -> Result<bool, Message> {
        self.judge_by(text, spelling::decompose)
    }

    /// [`Self::judge`], for a page that has no room for Unicode's tables.
    pub fn judge_by(&self, text: &str, decompose: Decompose) -> Result<bool, Message> {
        let is_spelt =
            |either_way| self.answers.iter().any(|it| spells(text, it, either_way, decompose));
        match &self.question {
            Question { input: Input::Choose { .. }, .. }
                if text.chars().count() > MAX_ANSWER_CHARS =>
            {
                Err(Code::AnswerTooLong.with(MAX_ANSWER_CHARS))
            }
            Question { input: Input::Choose { .. }, .. } => Ok(self.judge_picks(text)),
            Question { input: Input::Arrange { .. }, .. } => {
                check_typing(text).map(|()| self.judge_picks(text) || is_spelt(false))
            }
            Question { way, .. } => check_typing(text).map(|()| is_spelt(*way != Way::Flash)),
        }
    }

    /// The part of [`Self::judge`] that takes a choice, or tiles in their order. It needs no table of spellings, so
    /// the browser can run it, and a run that it has judged replays the same in any release.
    pub fn judge_picks(&self, text: &str) -> bool {
        self.answers.iter().any(|answer| match self.question.input {
            Input::Arrange { .. } => letters(text) == letters(answer),
            Input::Choose { .. } | Input::Type { .. } => text == answer,
        })
    }

    /// The same question with each choice in another place, so that remembering where one was is no help.
    pub fn again(&self, rng: &mut Rng) -> Self {
        let mut again = self.clone();
        if let Input::Choose { choices } = &mut again.question.input {
            let places = 1 + rng.below(choices.len() as u32 - 1);
            choices.rotate_left(places as usize);
        }
        again
    }

    /// The first right answer, and the others.
    pub fn into_answers(self) -> (String, Vec<String>) {
        let mut answers = self.answers.into_iter();
        (answers.next().unwrap_or_default(), answers.collect())
    }

    /// The URLs of the sounds and pictures that it and its verdict need.
    pub fn media(&self) -> Vec<String> {
        let others =
            self.question.media().into_iter().filter(|url| !self.card.sounds().contains(url));
        self.card.sounds().iter().cloned().chain(others).collect()
    }
}
