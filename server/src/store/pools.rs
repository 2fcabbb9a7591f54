//! Where a word is kept for random draws: the values of its `band`, `school_level` and `lot` columns.

use sha2::{Digest, Sha256};
use shared::words::Word;

use crate::builtin::ADULT_WORDS;

/// The `school_level` of a word that someone has added.
pub(super) const NO_LEVEL: i8 = -1;

/// The band of length that a word is drawn from, if it is ever to be drawn.
pub(super) fn band(word: &Word) -> Option<u8> {
    word.band().filter(|_| !ADULT_WORDS.contains(word.key().as_str()))
}

/// A word's sort key within its pool. It is a hash, so it is evenly spread and the same on every
/// server.
pub(super) fn lot(key: &str) -> i32 {
    let [a, b, c, d, ..]: [u8; 32] = Sha256::digest(key).into();
    i32::from_le_bytes([a, b, c, d])
}
