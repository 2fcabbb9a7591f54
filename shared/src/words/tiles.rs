//! Cutting a word into letters, or a sentence into words, to be put back in order.

use alloc::string::String;
use alloc::vec::Vec;

use super::spelling::outline;
use super::word::is_punctuation;
use crate::api::Input;
use crate::rng::Rng;

/// A phrase with more letters than this, or with punctuation, is cut into words.
const MOST_LETTERS_IN_A_PHRASE: usize = 12;
/// More tiles than these do not fit a phone.
const MOST_LETTERS: usize = 20;
const MOST_WORDS: usize = 8;

/// Tiles for a word or a phrase, unless it is too long for them.
pub fn of_entry(entry: &str, rng: &mut Rng) -> Option<Input> {
    let letters = Vec::from_iter(entry.chars().filter(|it| it.is_alphabetic()).map(String::from));
    match entry.contains(' ') {
        true if letters.len() > MOST_LETTERS_IN_A_PHRASE || entry.contains(is_punctuation) => {
            Some(of_sentence(entry, rng))
        }
        _ if letters.len() > MOST_LETTERS => None,
        _ => {
            let blanks = outline(entry).replacen(char::is_alphabetic, "_", 1);
            Some(Input::Arrange { tiles: shuffled(letters, rng), outline: Some(blanks) })
        }
    }
}

/// Each tile keeps its capital and its punctuation, which rules out other orders that would make sense.
pub fn of_sentence(sentence: &str, rng: &mut Rng) -> Input {
    let mut tiles = Vec::from_iter(sentence.split(' ').map(String::from));
    while tiles.len() > MOST_WORDS {
        let shortest_pair =
            (1..tiles.len()).min_by_key(|&at| tiles[at - 1].len() + tiles[at].len()).unwrap_or(1);
        let second = tiles.remove(shortest_pair);
        tiles[shortest_pair - 1].extend([" ", &second]);
    }
    Input::Arrange { tiles: shuffled(tiles, rng), outline: None }
}

/// Never in the order given, if there is another.
fn shuffled(in_order: Vec<String>, rng: &mut Rng) -> Vec<String> {
    let mut tiles = in_order.clone();
    rng.shuffle(&mut tiles);
    if tiles == in_order && tiles.len() > 1 {
        tiles.rotate_left(1);
    }
    tiles
}
