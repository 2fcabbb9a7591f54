use alloc::string::String;
use alloc::vec::Vec;

use super::choices::{choose, fits_equally};
use super::relations::homophones;
use super::spelling::{check_typing, is_sentence, outline, with_gap, without_word};
use super::{Asked, tiles};
use crate::api::{Card, Hearing, Input, Prompt, Question, Way};
use crate::rng::Rng;

/// A sentence to put in order has at least this many words, and at most this many characters.
const FEWEST_WORDS: usize = 3;
const LONGEST_SENTENCE: usize = 120;

/// Makes questions of cards.
///
/// ```
/// use shared::api::{Card, Hearing, Way};
/// use shared::rng::Rng;
/// use shared::words::Asker;
///
/// let card = |word: &str| Card { word: word.into(), meaning_zh: Some("灰色的".into()), ..Card::default() };
/// let peers = &[card("ashen")];
/// let mut asker = Asker { peers, unquoted: &[], spares: &[], hearing: Hearing::Nothing, rng: Rng::new(7) };
/// let asked = asker.ask(&card("grey"), Way::Meaning, 0);
/// assert_eq!(["gray", "ashen", "green"].map(|it| asked.judge(it).unwrap()), [true, true, false]);
/// ```
pub struct Asker<'a> {
    /// Words of the same list. They give the wrong choices, and any that a clue fits is a right answer.
    pub peers: &'a [Card],
    /// More words of the list, which may be right answers but are never shown as choices.
    pub unquoted: &'a [Card],
    /// Other words, for when the list has too few wrong choices.
    pub spares: &'a [Card],
    /// What the player can hear.
    pub hearing: Hearing,
    /// Chooses among ways, and shuffles choices and tiles.
    pub rng: Rng,
}

impl Asker<'_> {
    /// Asks in this way, or else in the nearest that the card allows. [`Way::Mixed`] goes by
    /// `strength`, which is how well the word is known.
    pub fn ask(&mut self, card: &Card, way: Way, strength: u8) -> Asked {
        let asked = self.ways(way, strength).into_iter().find_map(|way| self.try_way(card, way));
        asked.unwrap_or_else(|| Asked::flash(card.clone()))
    }

    /// The ways to try, the best first.
    fn ways(&mut self, way: Way, strength: u8) -> Vec<Way> {
        use Way::*;
        let (best, next_best): (&[Way], &[Way]) = match (way, strength) {
            (Mixed, 0) => (&[ChooseMeaning, ChoosePicture], &[Tiles, Order]),
            (Mixed, 1) => (&[ChooseWord], &[Tiles, Order]),
            (Mixed, 2) => (&[Tiles], &[Meaning, Order]),
            (Mixed, 3) => (&[Meaning, Ear], &[]),
            (Mixed, _) => (&[Meaning, Ear, Gap, Order], &[]),
            (ChoosePicture, _) => (&[way], &[ChooseMeaning, Tiles]),
            (ChooseMeaning | ChooseWord | Order, _) => (&[way], &[Tiles]),
            (Ear | Gap | Tiles, _) => (&[way], &[Meaning]),
            (Learn | Flash | Meaning, _) => (&[way], &[]),
        };
        let mut ways = best.to_vec();
        self.rng.shuffle(&mut ways);
        [&ways, next_best].concat()
    }

    fn try_way(&mut self, card: &Card, way: Way) -> Option<Asked> {
        let word = || Vec::from([card.word.clone()]);
        let hint = || Input::Type { outline: Some(outline(&card.word)) };
        let (prompt, input, answers) = match way {
            Way::Mixed | Way::Flash => return None,
            Way::Learn => {
                let Card { meaning_zh, meaning_en, example: sentence, picture, .. } = card.clone();
                let prompt =
                    Prompt { meaning_zh, meaning_en, sentence, picture, ..self.word_prompt(card) };
                let input = tiles::of_entry(&card.word, &mut self.rng)
                    .unwrap_or(Input::Type { outline: None });
                (prompt, input, word())
            }
            Way::Meaning => (meaning_prompt(card)?, hint(), self.words_that_fit(card)),
            Way::Ear => {
                let (prompt, mut answers) = (self.sound_prompt(card)?, word());
                let twins = homophones(&card.word);
                let meaning = meaning_prompt(card).filter(|_| !twins.is_empty());
                // With no meaning to tell them apart, each is right.
                answers.extend(
                    twins.iter().filter(|_| meaning.is_none()).map(|it| it.replace('_', " ")),
                );
                let Prompt { meaning_zh, meaning_en, .. } = meaning.unwrap_or_default();
                (
                    Prompt { meaning_zh, meaning_en, ..prompt },
                    Input::Type { outline: None },
                    answers,
                )
            }
            Way::Gap => {
                let sentence = with_gap(card.example.as_ref()?, &card.word);
                let sentence = sentence.filter(|it| it.contains(char::is_alphabetic))?;
                let translation =
                    card.example_zh.as_ref().map(|it| chinese_prompt(without_word(it, &card.word)));
                let clue = translation.or_else(|| meaning_prompt(card)).unwrap_or_default();
                (Prompt { sentence: Some(sentence), ..clue }, hint(), self.words_that_fit(card))
            }
            Way::ChooseMeaning | Way::ChooseWord | Way::ChoosePicture => {
                let prompt = if way == Way::ChooseWord {
                    meaning_prompt(card)?
                } else {
                    self.word_prompt(card)
                };
                let (choices, right) = choose(card, way, [self.peers, self.spares], &mut self.rng)?;
                (prompt, Input::Choose { choices }, [right].into())
            }
            Way::Order => {
                let can_be_ordered = |sentence: &&String| {
                    let fits = sentence.split(' ').count() >= FEWEST_WORDS
                        && sentence.len() <= LONGEST_SENTENCE;
                    fits && check_typing(sentence).is_ok()
                };
                let (sentence, prompt) =
                    match Some(&card.word).filter(|it| is_sentence(it)).filter(can_be_ordered) {
                        Some(own) => (own, meaning_prompt(card).unwrap_or_default()),
                        None => (
                            card.example.as_ref().filter(can_be_ordered)?,
                            chinese_prompt(card.example_zh.clone()?),
                        ),
                    };
                (prompt, tiles::of_sentence(sentence, &mut self.rng), [sentence.clone()].into())
            }
            Way::Tiles => {
                let prompt = meaning_prompt(card).or_else(|| self.sound_prompt(card))?;
                (prompt, tiles::of_entry(&card.word, &mut self.rng)?, self.words_that_fit(card))
            }
        };
        Some(Asked { card: card.clone(), question: Question { way, prompt, input }, answers })
    }

    fn word_prompt(&self, card: &Card) -> Prompt {
        Prompt { word: Some(card.word.clone()), sounds: card.sounds().into(), ..Prompt::default() }
    }

    fn sound_prompt(&self, card: &Card) -> Option<Prompt> {
        card.is_heard(self.hearing)
            .then(|| Prompt { sounds: card.sounds().into(), ..Prompt::default() })
    }

    fn words_that_fit(&self, card: &Card) -> Vec<String> {
        let others = self
            .peers
            .iter()
            .chain(self.unquoted)
            .filter(|other| other.word != card.word && fits_equally(card, other));
        [card].into_iter().chain(others).map(|it| it.word.clone()).collect()
    }
}

fn meaning_prompt(card: &Card) -> Option<Prompt> {
    let [meaning_zh, meaning_en] = [&card.meaning_zh, &card.meaning_en]
        .map(|meaning| meaning.as_ref().map(|it| without_word(it, &card.word)));
    let has_meaning = meaning_zh.is_some() || meaning_en.is_some();
    has_meaning.then(|| Prompt {
        meaning_zh,
        meaning_en,
        picture: card.picture.clone(),
        ..Prompt::default()
    })
}

fn chinese_prompt(text: String) -> Prompt {
    Prompt { meaning_zh: Some(text), ..Prompt::default() }
}
