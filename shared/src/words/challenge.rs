//! A game of WordHunter that is sent to a friend.
//!
//! A seed would draw other words from another site's bank, so a challenge carries the questions themselves. They are
//! judged in the friend's browser.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::spelling::{Decompose, MAX_ANSWER_CHARS};
use super::{Asked, Round, media};
use crate::api::{Answer, Attempt, Card, Input, Prompt, Verdict, Way};
use crate::message::Message;
use crate::rng::Rng;

/// How many of a challenge's questions count. The longest round asks each of 15 words in two ways.
const COUNTED: RangeInclusive<usize> = 3..=30;
/// In bytes.
const LONGEST_TEXT: usize = 2000;
const MOST_FILES: usize = 32;
/// Of a long run of stages, only this many last words are sent.
const STAGE_WORDS: usize = 20;
const LOOK_MS: RangeInclusive<u32> = 500..=60_000;
const CHOICES: RangeInclusive<usize> = 2..=4;

/// One question of a challenge. Links hold it as JSON, so every later release must read this shape.
#[derive(Clone, Serialize, Deserialize)]
pub struct Turn {
    /// The question, its word and its answers.
    pub asked: Asked,
    /// How long the word shows, if it is one that vanishes.
    pub look_ms: u32,
}

/// The questions that a player has answered, each with whether they were right.
#[derive(Default)]
pub struct Played(Vec<(Turn, bool)>);

impl Played {
    /// Notes the verdict on the question that `attempt` was at. A word that comes back the same way counts once.
    pub fn note(&mut self, attempt: &Attempt, verdict: &Verdict) {
        let (Some(card), Some(mut question)) = (attempt.card.clone(), attempt.question.clone())
        else {
            return;
        };
        if self.0.iter().any(|it| it.0.key() == (&card.word, question.way)) {
            return;
        }
        // What no question needs would overflow a QR code. A word that is being learnt shows its card, and no clue.
        let meaning_en = card.meaning_en.filter(|_| card.meaning_zh.is_none());
        let card = Card { meaning_en, example: None, example_zh: None, ..card };
        if question.way == Way::Learn {
            let Prompt { word, sounds, .. } = question.prompt;
            question.prompt = Prompt { word, sounds, ..Prompt::default() };
        }
        let answers = [&verdict.answer].into_iter().chain(&verdict.also_right).cloned().collect();
        let asked = Asked { card, question, answers };
        self.0.push((Turn { asked, look_ms: attempt.look_ms }, verdict.correct));
        if attempt.stage.is_some() && self.0.len() > STAGE_WORDS {
            self.0.remove(0);
        }
    }

    /// Such as `7 / 10`. A word that was only copied does not count. `None` if there is too little to send.
    pub fn figure(&self) -> Option<String> {
        let counted = || self.0.iter().filter(|it| it.0.counts());
        let (right, all) = (counted().filter(|it| it.1).count(), counted().count());
        COUNTED.contains(&all).then(|| format!("{right} / {all}"))
    }

    /// What a link carries.
    pub fn turns(&self) -> Vec<&Turn> {
        self.0.iter().map(|it| &it.0).collect()
    }
}

/// A challenge that has been taken up. A miss does not end it, and a missed word does not come back.
pub struct Challenge {
    round: Round,
    looks_ms: Vec<u32>,
}

impl Challenge {
    /// `None` unless every turn can be played, and a game of them can give the sender's `figure`.
    pub fn new(turns: Vec<Turn>, figure: &str) -> Option<Self> {
        let counted = turns.iter().filter(|it| it.counts()).count();
        let is_sound = |(place, turn): (usize, &Turn)| {
            turn.is_sound() && turns[..place].iter().all(|it| it.key() != turn.key())
        };
        let is_sound = COUNTED.contains(&counted)
            && turns.len() <= 2 * COUNTED.end()
            && (0..=counted).any(|right| figure == format!("{right} / {counted}"))
            && turns.iter().enumerate().all(is_sound);
        is_sound.then(|| {
            let (questions, looks_ms) = turns.into_iter().map(|it| (it.asked, it.look_ms)).unzip();
            Self { round: Round { questions, ..Round::default() }, looks_ms }
        })
    }

    /// Goes to its first question.
    pub fn begin(&mut self) -> Attempt {
        self.round.answers.clear();
        self.with_look(self.round.view())
    }

    /// As [`Round::answer`].
    pub fn answer(&mut self, answer: Answer, decompose: Decompose) -> Result<Verdict, Message> {
        let verdict = self.round.answer(answer, decompose, &mut Rng::new(0))?;
        Ok(Verdict { attempt: self.with_look(verdict.attempt), ..verdict })
    }

    fn with_look(&self, attempt: Attempt) -> Attempt {
        let look_ms = self.looks_ms.get(attempt.answered as usize).copied().unwrap_or_default();
        Attempt { look_ms, ..attempt }
    }
}

impl Turn {
    /// No two turns of a challenge have the same.
    fn key(&self) -> (&String, Way) {
        (&self.asked.card.word, self.asked.question.way)
    }

    fn counts(&self) -> bool {
        self.asked.question.way != Way::Learn
    }

    fn is_sound(&self) -> bool {
        let Asked { card, question, answers } = &self.asked;
        let is_short = |text: &String| (1..=MAX_ANSWER_CHARS).contains(&text.chars().count());
        let can_be_answered = match &question.input {
            Input::Type { outline } => outline.iter().all(is_short),
            Input::Choose { choices } => {
                CHOICES.contains(&choices.len()) && choices.iter().all(|it| is_short(&it.text))
            }
            Input::Arrange { tiles, outline } => {
                (1..=MAX_ANSWER_CHARS).contains(&tiles.len())
                    && tiles.iter().chain(outline).all(is_short)
            }
        };
        let Prompt { word, meaning_zh, meaning_en, sentence, .. } = &question.prompt;
        let texts = [
            word,
            meaning_zh,
            meaning_en,
            sentence,
            &card.phonetic,
            &card.meaning_zh,
            &card.meaning_en,
        ];
        let mut files = self.asked.media();
        files.extend(card.picture.clone());
        can_be_answered
            && texts.into_iter().flatten().all(|it| it.len() <= LONGEST_TEXT)
            && (&card.example, &card.example_zh) == (&None, &None)
            && files.len() <= MOST_FILES
            && question.way != Way::Mixed
            && LOOK_MS.contains(&self.look_ms)
            && !answers.is_empty()
            && answers.iter().chain([&card.word]).all(is_short)
            && files
                .iter()
                .all(|url| [media::AUDIO, media::PICTURES].iter().any(|it| media::is_in(it, url)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Choice;
    use crate::words::spelling::decompose;

    fn flash(word: &str) -> Asked {
        Asked::flash(Card { word: word.into(), ..Card::default() })
    }

    fn play(mut round: Round, texts: &[&str]) -> Played {
        let mut played = Played::default();
        for (index, &text) in (0..).zip(texts) {
            let before = round.view();
            let verdict =
                round.answer(Answer { index, text: text.into() }, decompose, &mut Rng::new(1));
            played.note(&before, &verdict.unwrap());
        }
        played
    }

    fn turns() -> Vec<Turn> {
        ["cat", "dog", "pig"].map(|it| Turn { asked: flash(it), look_ms: 3000 }).into()
    }

    #[test]
    fn the_friend_gets_each_question_once_with_its_time_and_all_of_its_answers() {
        let mut questions = Vec::from(["cat", "cry", "grey", "ox"].map(flash));
        (questions[1].question.way, questions[2].question.way) = (Way::Meaning, Way::Meaning);
        questions[1].answers.push("weep".into());
        questions[3].question.way = Way::Learn;
        let round = Round { questions, repeats_misses: true, ..Round::default() };
        let played = play(round, &["cot", "cry", "grey", "ox", "cat"]);
        assert_eq!(played.figure().unwrap(), "2 / 3");

        let mut turns = Vec::from_iter(played.turns().into_iter().cloned());
        turns[1].look_ms = 1234;
        let mut challenge = Challenge::new(turns, "2 / 3").unwrap();
        challenge.begin();
        let verdicts = [(0, "cot"), (1, "weep"), (2, "gray"), (3, "ox")].map(|(index, text)| {
            challenge.answer(Answer { index, text: text.into() }, decompose).unwrap()
        });
        assert_eq!(verdicts[0].attempt.look_ms, 1234);
        assert_eq!(verdicts[3].attempt.marks, [false, true, true, true]);
        assert!(verdicts[3].attempt.card.is_none());
        assert_eq!(challenge.begin().answered, 0);
    }

    #[test]
    fn a_run_of_stages_sends_its_last_words_and_a_very_short_one_nothing() {
        let words = Vec::from_iter((b'a'..=b'z').map(|it| format!("zz{}", char::from(it))));
        let texts = Vec::from_iter(words.iter().map(String::as_str));
        let stage = || Round {
            stage: Some(30),
            questions: texts.iter().copied().map(flash).collect(),
            ..Round::default()
        };
        let played = play(stage(), &texts);
        assert_eq!(played.figure().unwrap(), "20 / 20");
        assert_eq!((&*played.turns()[0].asked.card.word, played.turns()[0].look_ms), ("zzg", 1100));
        assert_eq!(play(stage(), &texts[..2]).figure(), None);
    }

    #[test]
    fn one_that_cannot_be_played_or_would_fetch_from_elsewhere_is_refused() {
        fn choice(picture: &str) -> Choice {
            Choice { text: "a".into(), picture: Some(picture.into()) }
        }
        let harms: [fn(&mut Vec<Turn>); 11] = [
            |it| it.truncate(2),
            |it| it[1] = it[0].clone(),
            |it| it[0].asked.card.meaning_zh = Some("猫".repeat(1000)),
            |it| it[0].asked.card.audio_parts = vec!["/api/v1/audio/a.mp3".into(); 33],
            |it| it[0].look_ms = 0,
            |it| it[0].asked.answers.clear(),
            |it| it[0].asked.card.word.clear(),
            |it| it[0].asked.card.audio = Some("//elsewhere.example/a.mp3".into()),
            |it| it[0].asked.card.picture = Some("/api/v1/pictures/../me".into()),
            |it| it[0].asked.question.input = Input::Choose { choices: Vec::new() },
            |it| it[0].asked.question.input = Input::Choose { choices: vec![choice("/a"); 4] },
        ];
        assert!(Challenge::new(turns(), "3 / 3").is_some());
        assert!(["4 / 3", "0 / 100", "3"].iter().all(|it| Challenge::new(turns(), it).is_none()));
        for (place, harm) in harms.into_iter().enumerate() {
            let mut turns = turns();
            harm(&mut turns);
            assert!(Challenge::new(turns, "1 / 3").is_none(), "{place}");
        }
    }
}
