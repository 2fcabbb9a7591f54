use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::Asked;
use super::lesson::{self, MOST_MISSES};
use super::spelling::Decompose;
use crate::api::{Answer, Attempt, Verdict, Way};
use crate::message::{Code, Message};
use crate::rng::Rng;

/// A stage or a round of practice that a browser judges by itself.
#[derive(Default, Serialize, Deserialize)]
pub struct Round {
    /// Where answers go.
    pub id: String,
    /// `None` in practice.
    pub stage: Option<u32>,
    /// The list that it is from.
    pub list: Option<String>,
    /// That list's unit.
    pub unit: Option<u32>,
    /// How many words of its list come after its own.
    pub left: u32,
    /// Whether a missed word comes back.
    pub repeats_misses: bool,
    /// In order.
    pub questions: Vec<Asked>,
    /// The words of the stages before it, which are not drawn again.
    pub met: Vec<String>,
    /// Each answer so far, and whether it was right.
    pub answers: Vec<(String, bool)>,
}

impl Round {
    /// Answering a question again gets its first verdict, and changes nothing.
    pub fn answer(
        &mut self,
        Answer { index, text }: Answer,
        decompose: Decompose,
        rng: &mut Rng,
    ) -> Result<Verdict, Message> {
        let index = index as usize;
        let asked = self.questions.get(index).ok_or(Code::WrongIndex)?.clone();
        if index == self.answers.len() && !self.coming().is_empty() {
            let is_right = asked.judge_by(&text, decompose)? || asked.question.way == Way::Learn;
            self.answers.push((text, is_right));
            let misses = self.missed().filter(|it| **it == asked.card.word).count() as u32;
            self.questions.extend(
                (!is_right && self.repeats_misses && misses < MOST_MISSES)
                    .then(|| asked.again(rng)),
            );
        }
        let (text, correct) = self.answers.get(index).ok_or(Code::WrongIndex)?.clone();
        let (answer, also_right) = asked.into_answers();
        Ok(Verdict { correct, text, answer, also_right, xp: 0, attempt: self.view(), user: None })
    }

    /// What the player may be told of it.
    pub fn view(&self) -> Attempt {
        let marks = Vec::from_iter(self.answers.iter().map(|it| it.1));
        let next = self.coming().first();
        Attempt {
            id: self.id.clone(),
            stage: self.stage,
            ranked: false,
            size: self.questions.len() as u32,
            answered: marks.len() as u32,
            correct: marks.iter().filter(|&&it| it).count() as u32,
            look_ms: lesson::look_ms(self.stage, next.map(|it| &it.card)),
            left: self.left,
            card: next.map(|it| it.card.clone()),
            question: next.map(|it| it.question.clone()),
            marks,
            words: distinct(
                self.questions.iter().map(|it| &it.card.word).filter(|_| self.stage.is_none()),
            ),
            missed: distinct(self.missed()),
            unit: self.unit,
            media: self.coming().iter().take(Asked::AHEAD).flat_map(Asked::media).collect(),
        }
    }

    /// The questions that have yet to be answered. A miss ends a stage, but practice goes on.
    fn coming(&self) -> &[Asked] {
        let has_failed = self.stage.is_some() && self.missed().next().is_some();
        self.questions.get(self.answers.len()..).filter(|_| !has_failed).unwrap_or_default()
    }

    /// The word of each wrong answer.
    fn missed(&self) -> impl Iterator<Item = &String> {
        self.questions
            .iter()
            .zip(&self.answers)
            .filter(|(_, answer)| !answer.1)
            .map(|(asked, _)| &asked.card.word)
    }
}

fn distinct<'a>(words: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut all = Vec::new();
    words.for_each(|word| all.extend((!all.contains(word)).then(|| word.clone())));
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Card;
    use crate::words::spelling::decompose;

    fn round(stage: Option<u32>) -> Round {
        let questions =
            ["cat", "dog"].map(|it| Asked::flash(Card { word: it.into(), ..Card::default() }));
        Round {
            stage,
            repeats_misses: stage.is_none(),
            questions: questions.into(),
            ..Round::default()
        }
    }

    fn answer(round: &mut Round, index: u32, text: &str) -> Result<Verdict, Code> {
        round
            .answer(Answer { index, text: text.into() }, decompose, &mut Rng::new(1))
            .map_err(|it| it.code)
    }

    #[test]
    fn a_missed_word_comes_back_until_it_has_been_missed_three_times() {
        let mut round = round(None);
        for (index, text) in (0..).zip(["cot", "dog", "cut", "kit"]) {
            answer(&mut round, index, text).unwrap();
        }
        let Attempt { size, marks, missed, words, card, .. } = round.view();
        assert_eq!(
            (size, marks, missed, words.len()),
            (4, vec![false, true, false, false], vec!["cat".into()], 2)
        );
        assert!(card.is_none());
    }

    #[test]
    fn a_miss_ends_a_stage() {
        let mut stage = round(Some(1));
        assert!(answer(&mut stage, 0, "cot").unwrap().attempt.card.is_none());
        assert_eq!(answer(&mut stage, 1, "dog").err(), Some(Code::WrongIndex));
    }

    #[test]
    fn a_second_answer_gets_the_first_verdict_and_one_out_of_turn_is_refused() {
        let mut round = round(None);
        assert_eq!(answer(&mut round, 1, "dog").err(), Some(Code::WrongIndex));
        assert!(answer(&mut round, 0, "猫").is_err());
        assert!(answer(&mut round, 0, "cat").unwrap().correct);
        let again = answer(&mut round, 0, "cot").unwrap();
        assert_eq!((again.correct, again.text, again.attempt.answered), (true, "cat".into(), 1));
    }
}
