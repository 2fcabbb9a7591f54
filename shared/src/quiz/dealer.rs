//! Which word is asked next, and how. Stored runs depend on every choice here.

use alloc::string::String;
use alloc::vec::Vec;

use crate::api::{Choice, Deck, DeckWord, Input, Prompt, Question, Way};
use crate::rng::Rng;
use crate::words::deck::script;
use crate::words::{Asked, tiles};

/// How many other questions come before a missed word does again, and before one that was missed and then right.
const AFTER_A_MISS: usize = 2;
const AFTER_RECOVERY: usize = 6;
const WRONG_CHOICES: usize = 3;
/// Arranging a longer word would hold the game up.
const MOST_TILES: usize = 8;
/// The strength from which a word is spelt, and not only recognised.
const SPELLING: u8 = 2;

/// Deals the questions of a deck, without end.
#[derive(Clone)]
pub struct Dealer {
    /// The places of the words, the next to be asked first.
    queue: Vec<u8>,
    /// For each word, its strength as this run has changed it, and whether its last answer was a miss.
    standings: Vec<(u8, bool)>,
    rng: Rng,
}

impl Dealer {
    /// The weakest words come first.
    pub fn new(deck: &Deck, seed: u32) -> Self {
        let (mut rng, mut order) = (Rng::new(!seed), Vec::from_iter(0..deck.words.len() as u8));
        rng.shuffle(&mut order);
        let standings =
            Vec::from_iter(deck.words.iter().map(|it| (it.strength.min(SPELLING), false)));
        let of_strength = |strength| {
            let standings = &standings;
            order.iter().copied().filter(move |&it| standings[usize::from(it)].0 == strength)
        };
        Self { queue: (0..=SPELLING).flat_map(of_strength).collect(), standings, rng }
    }

    /// The places of the words, in the order in which they will come if none is missed.
    pub fn coming(&self) -> &[u8] {
        &self.queue
    }

    /// The next word's place, and its question.
    pub fn deal(&mut self, deck: &Deck) -> (u8, Asked) {
        let place = self.queue.remove(0);
        let (word, (strength, _)) = (deck.at(place), self.standings[usize::from(place)]);
        let mut foils = word.foils.clone();
        self.rng.shuffle(&mut foils);
        // A spare is easily told from the list's own words.
        let (own, spares): (Vec<u8>, Vec<u8>) =
            foils.iter().partition(|&&it| usize::from(it) < deck.words.len());
        let foils = Vec::from_iter(own.into_iter().chain(spares).map(|it| deck.at(it)));
        let asked = match strength {
            0 => self.choose_meaning(word, &foils),
            SPELLING.. if word.word.chars().count() <= MOST_TILES => self.arrange(word),
            _ => None,
        };
        let asked = asked.or_else(|| self.choose_word(word, &foils)).or_else(|| self.arrange(word));
        let only_choice = || Input::Choose { choices: [choice(&word.word)].into() };
        let last_resort = || make(word, Way::Learn, clue(word), only_choice(), &word.word);
        (place, asked.unwrap_or_else(last_resort))
    }

    /// Puts a word that has been dealt and answered back in the queue.
    pub fn take_back(&mut self, place: u8, is_right: bool) {
        let (strength, was_missed) = &mut self.standings[usize::from(place)];
        let wait = match (is_right, *was_missed) {
            (false, _) => AFTER_A_MISS,
            (true, true) => AFTER_RECOVERY,
            (true, false) => usize::MAX,
        };
        *strength = if is_right { SPELLING.min(*strength + 1) } else { strength.saturating_sub(1) };
        *was_missed = !is_right;
        self.queue.insert(wait.min(self.queue.len()), place);
    }

    fn choose_meaning(&mut self, word: &DeckWord, foils: &[&DeckWord]) -> Option<Asked> {
        let alike = foils.iter().filter(|it| script(&it.meaning) == script(&word.meaning));
        let meaning = word.meaning.as_ref()?;
        let input = self.choices(meaning, alike.filter_map(|it| it.meaning.as_ref()))?;
        let (text, sounds) = (Some(word.word.clone()), word.sounds.clone());
        let prompt = Prompt { word: text, sounds, ..Prompt::default() };
        Some(make(word, Way::ChooseMeaning, prompt, input, meaning))
    }

    fn choose_word(&mut self, word: &DeckWord, foils: &[&DeckWord]) -> Option<Asked> {
        let input = self.choices(&word.word, foils.iter().map(|it| &it.word))?;
        Some(make(word, Way::ChooseWord, clue(word), input, &word.word))
    }

    fn arrange(&mut self, word: &DeckWord) -> Option<Asked> {
        let has_order = |it: &Input| matches!(it, Input::Arrange { tiles, .. } if tiles.len() > 2);
        let input = tiles::of_entry(&word.word, &mut self.rng).filter(has_order)?;
        Some(make(word, Way::Tiles, clue(word), input, &word.word))
    }

    fn choices<'a>(
        &mut self,
        right: &str,
        wrong: impl Iterator<Item = &'a String>,
    ) -> Option<Input> {
        let mut choices = Vec::from_iter(wrong.take(WRONG_CHOICES).map(|it| choice(it)));
        (choices.len() == WRONG_CHOICES).then(|| {
            choices.insert(self.rng.below(WRONG_CHOICES as u32 + 1) as usize, choice(right));
            Input::Choose { choices }
        })
    }
}

fn choice(text: &str) -> Choice {
    Choice { text: text.into(), picture: None }
}

/// A word's meaning, or else its sound.
fn clue(word: &DeckWord) -> Prompt {
    let meaning_if =
        |is_chinese| word.meaning.clone().filter(|_| script(&word.meaning) == Some(is_chinese));
    Prompt {
        meaning_zh: meaning_if(true),
        meaning_en: meaning_if(false),
        picture: word.picture.clone(),
        sounds: if word.meaning.is_none() { word.sounds.clone() } else { Vec::new() },
        ..Prompt::default()
    }
}

fn make(word: &DeckWord, way: Way, prompt: Prompt, input: Input, answer: &str) -> Asked {
    let question = Question { way, prompt, input };
    Asked { card: word.card(), question, answers: [answer.into()].into() }
}
