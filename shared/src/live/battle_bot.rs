use alloc::collections::VecDeque;
use alloc::string::String;

use crate::api::Card;
use crate::rng::Rng;

const QUICKEST_MS: u32 = 3500;
const SLOWEST_MS: u32 = 5900;
const RIGHT_IN_TEN: u32 = 7;

/// What the bot will type, and when. It is settled beforehand, and takes no notice of its opponent.
pub fn script(words: &[Card], seed: u32) -> VecDeque<(u64, String)> {
    let (mut rng, mut time) = (Rng::new(seed), 0);
    let answer = |card: &Card| {
        time += u64::from(QUICKEST_MS + rng.below(SLOWEST_MS - QUICKEST_MS));
        let length = card.word.chars().count() as u32;
        let left_out = (rng.below(10) >= RIGHT_IN_TEN).then(|| rng.below(length));
        let letters = (0..).zip(card.word.chars()).filter(|&(place, _)| Some(place) != left_out);
        (time, letters.map(|(_, letter)| letter).collect())
    };
    words.iter().map(answer).collect()
}
