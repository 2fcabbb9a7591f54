use alloc::string::String;
use alloc::vec::Vec;

use super::{Card, Hearing, MetWord};
use crate::words::media;

super::bodies! {
    /// Which words to play Blocks, Link or Garden with.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct NewDeck {
        /// With none, the words are the caller's own, the soonest due first.
        pub list: Option<String>,
        /// In place of a list, an assignment of the caller's.
        pub homework: Option<u32>,
        /// In a list of more than 40 words, the first of the two units to take. By default it is the caller's next.
        #[cfg_attr(feature = "schema", schema(minimum = 1))]
        pub unit: Option<u32>,
        /// Which words can be played by their sound.
        pub hearing: Hearing,
        /// From a guest, with no list: up to 20 words that they have met.
        pub met: Vec<MetWord>,
    }

    /// All that a game needs in order to ask some words. A run carries it in its config.
    #[derive(Debug, Default)]
    #[serde(default)]
    pub struct Deck {
        /// The list's name. It is blank for a player's own words.
        pub list: String,
        /// The assignment that it was dealt from. `list` is then its title.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub homework: Option<u32>,
        /// Where in a long list the words are.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub part: Option<ListPart>,
        /// From 3 to 40.
        pub words: Vec<DeckWord>,
        /// Words that are only ever wrong choices.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub spares: Vec<DeckWord>,
        /// The words that cannot be played, since they have neither a meaning nor a sound.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub left_out: Vec<String>,
    }

    /// Some units of a list.
    #[derive(Copy, Debug)]
    pub struct ListPart {
        /// The first of them, counted from 1.
        pub unit: u32,
        /// The first of the next part. The list's first unit follows its last.
        pub next_unit: u32,
        /// How many words the whole list has.
        pub list_words: u32,
    }

    /// A word in a deck. A place counts through the deck's `words` and then its `spares`, from 0.
    #[derive(Debug, Default)]
    #[serde(default)]
    pub struct DeckWord {
        /// The word or phrase.
        pub word: String,
        /// Its first senses, short enough for a tile. A word with none is asked by its sound.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub meaning: Option<String>,
        /// The URLs of the recordings that say it when they are played in turn.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub sounds: Vec<String>,
        /// The URL of its picture.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub picture: Option<String>,
        /// Whether the player cannot hear it.
        #[serde(skip_serializing_if = "core::ops::Not::not")]
        pub silent: bool,
        /// How well the player knows it, from 0 to 5.
        pub strength: u8,
        /// The places of the words that make good wrong choices for it.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub foils: Vec<u8>,
        /// The places of the words that could be taken for it, by their meaning or their sound.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub clashes: Vec<u8>,
    }
}

impl Deck {
    /// The fewest words that make a game.
    pub const FEWEST_WORDS: usize = 3;
    /// A list with more than this is played in parts.
    pub const MOST_WORDS: usize = 40;
    /// How many words a part has, and a deck of a player's own words or a room's.
    pub const USUAL_WORDS: u32 = 20;

    /// Whether it has what every game relies on, and nothing of an unreasonable size.
    pub fn is_sound(&self) -> bool {
        const LONGEST_TEXT: usize = 600;
        const MOST_ITEMS: usize = 128;
        let places = self.words.len() + self.spares.len();
        let is_sound = |(place, it): (usize, &DeckWord)| {
            let are_others = |others: &[u8], end: usize| {
                others.len() <= MOST_ITEMS
                    && others.iter().all(|&it| usize::from(it) < end && usize::from(it) != place)
            };
            let texts = [&it.word].into_iter().chain(&it.meaning).chain(&it.picture);
            texts.chain(&it.sounds).all(|text| (1..=LONGEST_TEXT).contains(&text.len()))
                && it.sounds.len() <= MOST_ITEMS
                && it.sounds.iter().all(|url| media::is_in(media::AUDIO, url))
                && it.picture.iter().all(|url| media::is_in(media::PICTURES, url))
                && are_others(&it.foils, places)
                && are_others(&it.clashes, self.words.len())
        };
        (Self::FEWEST_WORDS..=Self::MOST_WORDS).contains(&self.words.len())
            && self.part.is_none_or(|it| it.unit > 0 && it.next_unit > 0)
            && places + self.left_out.len() <= 2 * MOST_ITEMS
            && [&self.list].into_iter().chain(&self.left_out).all(|it| it.len() <= LONGEST_TEXT)
            && self.words.iter().chain(&self.spares).enumerate().all(is_sound)
    }

    /// The deck with only the words that are `wanted`, unless those are too few. The others become spares.
    pub fn only(self, wanted: impl Fn(&DeckWord) -> bool) -> Self {
        let (kept, others): (Vec<u8>, Vec<u8>) =
            (0..self.words.len() as u8).partition(|&it| wanted(self.at(it)));
        if kept.len() < Self::FEWEST_WORDS {
            return self;
        }
        let spares = self.words.len() as u8..(self.words.len() + self.spares.len()) as u8;
        let order = Vec::from_iter(kept.iter().copied().chain(others).chain(spares));
        let moved = |places: &[u8], end: usize| {
            places
                .iter()
                .filter_map(|old| Some(order[..end].iter().position(|it| it == old)? as u8))
                .collect()
        };
        let word = |&old: &u8| {
            let word = self.at(old);
            DeckWord {
                foils: moved(&word.foils, order.len()),
                clashes: moved(&word.clashes, kept.len()),
                ..word.clone()
            }
        };
        let mut words = Vec::from_iter(order.iter().map(word));
        Self { spares: words.split_off(kept.len()), words, ..self }
    }

    /// The word or the spare at a place.
    pub fn at(&self, place: u8) -> &DeckWord {
        let place = usize::from(place);
        self.words.get(place).unwrap_or_else(|| &self.spares[place - self.words.len()])
    }
}

impl DeckWord {
    /// What a deck knows of the word, as a card.
    pub fn card(&self) -> Card {
        Card {
            word: self.word.clone(),
            meaning_zh: self.meaning.clone(),
            audio_parts: self.sounds.clone(),
            picture: self.picture.clone(),
            ..Card::default()
        }
    }
}
