//! Wrong choices that are plausible, and never also right.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::meaning::{first_sense, gist, part_of_speech, senses};
use super::relations::{is_other_spelling, synonyms, table_key};
use super::spelling::{is_sentence, with_gap, without_word};
use crate::api::{Card, Choice, Way};
use crate::rng::Rng;

const WRONG_CHOICES: usize = 3;
/// A longer meaning is cut short, to fit its button.
const MOST_CHARS: usize = 90;

/// Four choices in a random order, and the text of the right one. There are none if the card lacks what
/// the way needs, or if too few others have it. `peers` are preferred to `spares`.
pub fn choose(
    card: &Card,
    way: Way,
    [peers, spares]: [&[Card]; 2],
    rng: &mut Rng,
) -> Option<(Vec<Choice>, String)> {
    let in_chinese = card.meaning_zh.is_some();
    let choice = |card: &Card| {
        let meaning = if in_chinese {
            card.meaning_zh.as_deref().map(gist)
        } else {
            card.meaning_en.as_deref()
        };
        let text = crate::text::cut_short(&without_word(meaning?, &card.word), MOST_CHARS);
        Some(match way {
            Way::ChooseWord => Choice { text: card.word.clone(), picture: None },
            Way::ChoosePicture => Choice { text, picture: Some(card.picture.clone()?) },
            _ => Choice { text, picture: None },
        })
    };
    let mut choices = Vec::from([choice(card)?]);
    let (right, rival) = (choices[0].text.clone(), Meaning::of(card));

    let mut others =
        Vec::from_iter(peers.iter().map(|it| (it, 5)).chain(spares.iter().map(|it| (it, 0))));
    others.sort_by_cached_key(|&(other, merit)| {
        Reverse(merit + likeness(card, other) + rng.below(4))
    });
    for (other, _) in others {
        let is_new = |new: &Choice| {
            choices.iter().all(|old| {
                old.text != new.text && (old.picture.is_none() || old.picture != new.picture)
            })
        };
        if let Some(new) = choice(other).filter(|new| is_new(new) && !rival.could_be(other)) {
            choices.push(new);
        }
        if choices.len() > WRONG_CHOICES {
            rng.shuffle(&mut choices);
            return Some((choices, right));
        }
    }
    None
}

/// Whether a clue to `card` is just as good a clue to `other`.
pub fn fits_equally(card: &Card, other: &Card) -> bool {
    match (&card.meaning_zh, &other.meaning_zh) {
        (Some(clue), Some(its)) => {
            let labels = [clue, its].map(|it| part_of_speech(it));
            let is_same_kind = labels[0] == labels[1] || labels.contains(&"");
            clue == its
                || (is_same_kind
                    && first_sense(clue).is_some_and(|sense| senses(its).contains(&sense)))
        }
        (Some(_), None) => false,
        (None, _) => card.meaning_en.is_some() && card.meaning_en == other.meaning_en,
    }
}

/// How hard it is to rule `other` out without knowing the word.
pub(super) fn likeness(card: &Card, other: &Card) -> u32 {
    let [one, two] =
        [card, other].map(|it| part_of_speech(it.meaning_zh.as_deref().unwrap_or_default()));
    let traits = [
        (is_sentence(&card.word) == is_sentence(&other.word), 16),
        (one == two, 7),
        (card.word.contains(' ') == other.word.contains(' '), 7),
        (card.word.chars().next() == other.word.chars().next(), 1),
    ];
    traits.iter().filter(|(is_shared, _)| *is_shared).map(|(_, merit)| merit).sum()
}

/// All that a card could be taken to mean.
pub(super) struct Meaning<'a> {
    card: &'a Card,
    key: String,
    senses: Vec<String>,
    synonyms: Vec<&'static str>,
}

impl<'a> Meaning<'a> {
    pub fn of(card: &'a Card) -> Self {
        let senses = senses(card.meaning_zh.as_deref().unwrap_or_default());
        Self { card, key: table_key(&card.word), senses, synonyms: synonyms(&card.word) }
    }

    /// It errs towards yes, since that costs only one of many wrong choices.
    pub fn could_be(&self, other: &Card) -> bool {
        let key = table_key(&other.word);
        let overlaps =
            |its: &String| self.senses.iter().any(|own| own.contains(its) || its.contains(own));
        let defines = |one: &Card, two: &Card| {
            one.meaning_en.as_ref().and_then(|it| with_gap(it, &two.word)).is_some()
        };
        key == self.key
            || self.synonyms.contains(&key.as_str())
            || senses(other.meaning_zh.as_deref().unwrap_or_default()).iter().any(overlaps)
            || (other.meaning_en.is_some() && other.meaning_en == self.card.meaning_en)
            || (other.picture.is_some() && other.picture == self.card.picture)
            || defines(self.card, other)
            || defines(other, self.card)
            || is_other_spelling(&key, &self.key)
    }
}
