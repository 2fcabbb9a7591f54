//! Codes that a child copies from paper: on a card, or for joining a class.

use shared::text;

use super::random_u32;

/// No two look alike, and without vowels they spell no word.
const CHARACTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXY23456789";
/// 47 bits. `docs/hosts/security.md` has what that comes to for someone who guesses.
pub const CARD_LENGTH: usize = 10;
/// It only puts a name before a teacher.
pub const JOIN_LENGTH: usize = 6;

pub fn generate(length: usize) -> String {
    (0..length).map(|_| char::from(CHARACTERS[random_u32() as usize % CHARACTERS.len()])).collect()
}

/// A code as it is stored, from however it was typed.
pub fn tidy(typed: &str) -> String {
    text::key(typed).to_uppercase().replace(|it: char| !it.is_alphanumeric(), "")
}
