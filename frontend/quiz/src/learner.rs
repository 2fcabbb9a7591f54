//! What follows from an answer outside its game. An account's answers reach the server with the run.

use api::my_words::{Device, marks};
use platform::storage;
use shared::api::{Deck, DeckWord, Place};
use shared::quiz::Answers;
use ui::speech::{self, Speech};

/// It goes by the account that the device last knew of, so that it holds with no connection.
pub fn is_guest() -> bool {
    storage::account_id().is_none()
}

pub fn speech(word: &DeckWord) -> Speech {
    Speech { text: Some(word.word.clone()), sounds: word.sounds.clone() }
}

/// Keeps a guest's progress, as they play.
pub struct Learner {
    /// How many answers have been noted. Those of a saved game were noted as they were given.
    noted: usize,
}

impl Learner {
    pub fn new(answers: &Answers) -> Self {
        Self { noted: answers.given.len() }
    }

    /// Call it after the player's own input, and never for a replay.
    pub fn note(&mut self, answers: &Answers) {
        let (deck, fresh) = (&answers.deck, answers.given.get(self.noted..).unwrap_or_default());
        self.noted += fresh.len();
        if fresh.is_empty() || !is_guest() {
            return;
        }
        let list = Some(deck.list.as_str()).filter(|it| !it.is_empty());
        for (given, list) in fresh.iter().zip(list.into_iter().cycle()) {
            marks::note(list, &deck.words[given.word as usize].word, given.way, given.correct);
        }
        Device::change(&|device| {
            for given in fresh {
                device.note(
                    &deck.words[given.word as usize].card(),
                    given.way,
                    given.correct,
                    list,
                );
            }
            if let Some(list) = list {
                let unit = answers.unit_to_play_next().or(device.unit_of(list)).unwrap_or(1);
                let whole = (deck.words.len() + deck.left_out.len()) as u32;
                let words = deck.part.map_or(whole, |it| it.list_words);
                device.move_place(Place { list: list.into(), words, unit });
            }
        });
    }

    /// Fetches the sounds and pictures of the words at these places.
    pub fn fetch_ahead<'a>(deck: &Deck, places: impl IntoIterator<Item = &'a u8>) {
        let media =
            |&place: &u8| deck.at(place).sounds.iter().chain(&deck.at(place).picture).cloned();
        let _ = speech::fetch_ahead(&Vec::from_iter(places.into_iter().flat_map(media)));
    }
}
