//! A round of practice: which words it has, and the order of its questions.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Asked, Asker, Stage};
use crate::api::{Card, Way, check_range};
use crate::message::{Code, Message};

/// How many words a unit of a list has, and a round of review.
pub const UNIT: u32 = 10;
/// The last unit takes what is left over, up to this many words, so that no unit is very short.
pub const LONGEST_UNIT: u32 = 15;
/// A word that has been missed this often in a round does not come back in it.
pub const MOST_MISSES: u32 = 3;
/// How many words are met before each of them is asked again.
const GROUP: usize = 5;

/// How many units a list of this many words has.
///
/// ```
/// assert_eq!([0, 15, 16, 25, 26].map(shared::words::lesson::units), [1, 1, 2, 2, 3]);
/// ```
pub fn units(words: u32) -> u32 {
    1 + words.saturating_sub(LONGEST_UNIT).div_ceil(UNIT)
}

/// The places in its list of a unit's words. Units are counted from 1.
pub fn unit_range(unit: u32, words: u32) -> Range<u32> {
    let start = (unit - 1) * UNIT;
    start..if unit == units(words) { words } else { start + UNIT }
}

/// The unit that follows one with this many words left after it. The first follows the last.
pub fn next_unit(unit: u32, left: u32) -> u32 {
    if left > 0 { unit + 1 } else { 1 }
}

/// What some of a list's words are called: `Pets (11–20)`, or for all of them its name.
pub fn part_title(name: &str, places: Range<u32>, size: u32) -> String {
    if places == (0..size) {
        name.into()
    } else {
        format!("{name} ({}–{})", places.start + 1, places.end)
    }
}

/// How long a word shows: in a stage by its number, and in practice by its length.
pub fn look_ms(stage: Option<u32>, card: Option<&Card>) -> u32 {
    const PRACTICE_MS: u32 = 3000;
    const MS_A_LETTER: u32 = 100;
    let reading_ms = card.map_or(0, |it| it.word.len() as u32 * MS_A_LETTER);
    stage.map_or(PRACTICE_MS.max(reading_ms), |it| Stage::after(it - 1).look_ms())
}

/// The places of a unit's words, and how many come after them. It refuses a unit that the list does not have.
pub fn checked_unit(list: &str, size: u32, unit: u32) -> Result<(Range<u32>, u32), Message> {
    if size == 0 {
        return Err(Code::ListEmpty.with(list));
    }
    check_range("unit", unit, 1..=units(size))?;
    Ok((unit_range(unit, size), size - unit_range(unit, size).end))
}

/// The places of the words of `count` units from the `first`, as far as the list goes.
pub fn checked_units(list: &str, size: u32, first: u32, count: u32) -> Result<Range<u32>, Message> {
    let start = checked_unit(list, size, first)?.0.start;
    let last = first.saturating_add(count.saturating_sub(1)).min(units(size));
    Ok(start..unit_range(last, size).end)
}

/// The questions for these cards, each of which comes with its strength unless it is new to the player.
///
/// When ways are mixed, a new word is learnt before it is asked, and a weak one is asked twice.
pub fn questions(cards: &[(Card, Option<u8>)], way: Way, asker: &mut Asker) -> Vec<Asked> {
    let mut cards = Vec::from_iter(cards);
    if !matches!(way, Way::Learn | Way::Mixed)
        || cards.iter().all(|(_, strength)| strength.is_some())
    {
        asker.rng.shuffle(&mut cards);
    }
    let mut questions = Vec::new();
    for group in cards.chunks(cards.len().div_ceil(cards.len().div_ceil(GROUP).max(1)).max(1)) {
        let mut again = Vec::new();
        for (card, strength) in group {
            let first = if way == Way::Mixed && strength.is_none() { Way::Learn } else { way };
            questions.push(asker.ask(card, first, strength.unwrap_or(0)));
            if way == Way::Mixed && strength.is_none_or(|it| it < 2) {
                again.push(asker.ask(card, way, strength.map_or(0, |it| it + 1)));
            }
        }
        // The word that was met last stays last, so that it is not asked twice running.
        if let Some((_, others)) = again.split_last_mut() {
            asker.rng.shuffle(others);
        }
        questions.extend(again);
    }
    questions
}

/// The questions for a race, in which everyone gets the same. Mixed ways rise from recognising to spelling.
pub fn race_questions(cards: &[Card], way: Way, asker: &mut Asker) -> Vec<Asked> {
    let strength = |index: usize| (index * (usize::from(super::KNOWN) + 1) / cards.len()) as u8;
    cards.iter().enumerate().map(|(index, card)| asker.ask(card, way, strength(index))).collect()
}
