//! Making a [`Deck`] of cards. All that depends on the tables of related words is settled here, so that a run does
//! not change when they do.

use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use super::choices::{Meaning, likeness};
use super::lesson::{UNIT, unit_range, units};
use super::meaning::{gist, without_label};
use super::relations::{homophones, table_key};
use super::spelling::{is_han, is_sentence, without_word};
use crate::api::{Card, Deck, DeckWord, Hearing, ListPart, check_range};
use crate::message::{Code, Message};
use crate::rng::Rng;

/// A word's wrong choices are drawn from this many, so that they differ from one asking to the next.
const FOILS: usize = 5;
const MOST_SPARES: usize = 80;
/// A Chinese meaning keeps as many senses as fit in this many characters, and always its first.
const SENSES_CHARS: usize = 7;
/// Any meaning is cut short at this many characters.
const MOST_CHARS: usize = 64;

/// Whether a game can ask a card.
pub fn is_playable(card: &Card, hearing: Hearing) -> bool {
    short_meaning(card).is_some() || card.is_heard(hearing)
}

/// A deck of those `cards` that are playable, in their order. Each comes with its strength. Wrong choices are other
/// cards, or else `spares`.
pub fn deck(cards: &[(Card, u8)], spares: &[Card], hearing: Hearing, rng: &mut Rng) -> Deck {
    let (played, left_out): (Vec<_>, Vec<_>) =
        cards.iter().partition(|(card, _)| is_playable(card, hearing));
    let all = Vec::from_iter(played.iter().map(|(card, _)| card).chain(spares));
    let meanings = Vec::from_iter(all.iter().map(|it| short_meaning(it)));
    let relations = Vec::from_iter(all.iter().map(|it| Meaning::of(it)));
    let (mut deck, mut used_spares) = (Deck::default(), Vec::new());
    for (place, &&(ref card, strength)) in played.iter().enumerate() {
        let twins = homophones(&card.word);
        let clashes = |other: usize| {
            relations[place].could_be(all[other])
                || relations[other].could_be(card)
                || twins.contains(&table_key(&all[other].word).as_str())
                || (meanings[place].is_some() && meanings[place] == meanings[other])
        };
        let mut others = Vec::from_iter(0..all.len());
        others.sort_by_cached_key(|&other| {
            let is_alike = script(&meanings[other]) == script(&meanings[place]);
            let is_at_hand = other < played.len() || used_spares.contains(&other);
            let merit = 40 * u32::from(is_alike) + 3 * u32::from(is_at_hand);
            Reverse(
                merit
                    + 30 * u32::from(other < played.len())
                    + likeness(card, all[other])
                    + rng.below(4),
            )
        });
        let has_room = used_spares.len() + FOILS <= MOST_SPARES;
        others.retain(|other| has_room || *other < played.len() || used_spares.contains(other));
        let mut foils: Vec<usize> = Vec::new();
        for other in others {
            let is_repeat = |&foil: &usize| {
                all[foil].word == all[other].word
                    || (meanings[foil].is_some() && meanings[foil] == meanings[other])
            };
            if foils.len() < FOILS && !foils.iter().any(is_repeat) && !clashes(other) {
                foils.push(other);
            }
        }
        let mut place_of = |other: usize| {
            if other >= played.len() && !used_spares.contains(&other) {
                used_spares.push(other);
            }
            used_spares.iter().position(|&it| it == other).map_or(other, |it| played.len() + it)
                as u8
        };
        let clashing = (0..played.len()).filter(|&other| other != place && clashes(other));
        deck.words.push(DeckWord {
            word: card.word.clone(),
            meaning: meanings[place].clone(),
            sounds: card.sounds().into(),
            picture: card.picture.clone(),
            silent: !card.is_heard(hearing),
            strength,
            foils: foils.into_iter().map(&mut place_of).collect(),
            clashes: clashing.map(|it| it as u8).collect(),
        });
    }
    let spare = |&place: &usize| DeckWord {
        word: all[place].word.clone(),
        meaning: meanings[place].clone(),
        ..DeckWord::default()
    };
    deck.spares = used_spares.iter().map(spare).collect();
    deck.left_out = left_out.iter().map(|(card, _)| card.word.clone()).collect();
    deck
}

/// Whether a meaning is in Chinese, if there is one.
pub fn script(meaning: &Option<String>) -> Option<bool> {
    meaning.as_ref().map(|it| it.contains(is_han))
}

/// A meaning that is nothing but its own word is none.
fn short_meaning(card: &Card) -> Option<String> {
    let meaning = match (&card.meaning_zh, &card.meaning_en) {
        (Some(chinese), _) if is_sentence(&card.word) => without_label(chinese),
        (Some(chinese), _) => first_senses(gist(chinese)),
        (None, english) => english.as_ref()?.split(';').next()?.trim(),
    };
    let short = crate::text::cut_short(&without_word(meaning, &card.word), MOST_CHARS);
    Some(short).filter(|it| it.contains(char::is_alphanumeric))
}

/// A comma between brackets is part of a note, and ends no sense.
fn first_senses(senses: &str) -> &str {
    let (mut depth, mut end) = (0, None);
    for (count, (at, character)) in senses.char_indices().enumerate() {
        match character {
            _ if count >= SENSES_CHARS && end.is_some() => return &senses[..end.unwrap_or(at)],
            '(' | '（' => depth += 1,
            ')' | '）' => depth -= 1,
            '，' | ',' if depth == 0 && count >= SENSES_CHARS => return &senses[..at],
            '，' | ',' if depth == 0 => end = Some(at),
            _ => {}
        }
    }
    senses
}

/// A part of a long list that has too few words to play is passed over for the next, this often.
pub const MOST_PARTS_TRIED: u32 = 10;

/// The places of a deck's words in a list: a short one whole, or else two units from this one.
pub fn part(size: u32, unit: u32) -> Result<(Range<u32>, Option<ListPart>), Message> {
    if size as usize <= Deck::MOST_WORDS {
        return Ok((0..size, None));
    }
    let last = units(size);
    check_range("unit", unit, 1..=last)?;
    let end = last.min(unit + Deck::USUAL_WORDS / UNIT - 1);
    let part = ListPart { unit, next_unit: end % last + 1, list_words: size };
    Ok((unit_range(unit, size).start..unit_range(end, size).end, Some(part)))
}

/// The deck under its list's name, unless it has too few words to play. A player's own words have a blank name.
pub fn named(deck: Deck, list: String) -> Result<Deck, Message> {
    match deck.words.len() {
        Deck::FEWEST_WORDS.. => Ok(Deck { list, ..deck }),
        _ if list.is_empty() => Err(Code::TooFewMet.with(Deck::FEWEST_WORDS)),
        count => Err(Code::TooFewWords.with(Deck::FEWEST_WORDS).and(list).and(count)),
    }
}
