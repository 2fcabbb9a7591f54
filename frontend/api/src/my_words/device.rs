//! A guest's progress, kept in this browser by the rules that the server follows for an account.

use js_sys::Date;
use platform::json;
use platform::storage::Slot;
use serde::{Deserialize, Serialize};
use shared::DAY_MS;
use shared::api::{Card, MetWord, MyWords, Place, Review, Way};
use shared::words::{KNOWN, Progress};

/// Past this many, the word that was answered longest ago is forgotten. Browsers store about 5 MB for a site.
const MOST_WORDS: usize = 5000;

#[derive(Default, Serialize, Deserialize)]
pub struct Device {
    words: Vec<Met>,
    /// In days since 1970. The latest is first.
    days: Vec<u32>,
    /// The latest is first.
    places: Vec<Place>,
}

#[derive(Serialize, Deserialize)]
pub struct Met {
    key: String,
    word: String,
    /// What the book of mistakes shows of it.
    meaning: Option<String>,
    sounds: Vec<String>,
    /// The lists that it has been answered in. It has the meanings of the first.
    lists: Vec<String>,
    pub progress: Progress,
}

fn slot() -> Slot {
    Slot::new("words.mine", 1)
}

fn now() -> i64 {
    Date::now() as i64
}

fn today() -> u32 {
    ((Date::now() - Date::new_0().get_timezone_offset() * 60_000.0) / DAY_MS as f64) as u32
}

impl Device {
    pub fn read() -> Self {
        slot().read().and_then(json::to_rust).unwrap_or_default()
    }

    pub fn change(edit: &dyn Fn(&mut Self)) {
        let mut device = Self::read();
        edit(&mut device);
        slot().write(&json::from_rust(&device));
    }

    pub fn note(&mut self, card: &Card, way: Way, is_right: bool, list: Option<&str>) {
        if self.days.first() != Some(&today()) {
            self.days.insert(0, today());
        }
        let key = card.word.to_lowercase();
        let index = self.words.iter().position(|it| it.key == key);
        let before = index.map(|index| self.words.remove(index));
        let old = before.as_ref().map(|it| it.progress);
        let Some(progress) = Progress::after(old, way, is_right, now()).or(old) else { return };
        let mut lists = before.map(|it| it.lists).unwrap_or_default();
        if let Some(list) = list.filter(|list| !is_right || lists.iter().all(|it| it != list)) {
            lists.retain(|it| it != list);
            lists.insert(if is_right { lists.len() } else { 0 }, list.into());
        }
        let (word, meaning) = (card.word.clone(), card.meaning().cloned());
        self.words.push(Met { key, word, meaning, sounds: card.sounds().into(), lists, progress });
        self.words.drain(..self.words.len().saturating_sub(MOST_WORDS));
    }

    pub fn forget(&mut self, word: &str) {
        self.words.retain(|it| it.key != word.to_lowercase());
    }

    pub fn clear_misses(&mut self, word: &str) {
        let key = word.to_lowercase();
        self.words.iter_mut().filter(|it| it.key == key).for_each(|it| it.progress.misses = 0);
    }

    /// For when a list has been deleted. The words that were met only there go with it.
    pub fn forget_list(&mut self, list: &str) {
        self.places.retain(|it| it.list != list);
        self.words.retain(|met| met.lists != [list]);
        self.words.iter_mut().for_each(|met| met.lists.retain(|it| it != list));
    }

    pub fn move_place(&mut self, place: Place) {
        self.places.retain(|it| it.list != place.list);
        self.places.insert(0, place);
    }

    /// Of all the words, or of one list's.
    pub fn my_words(&self, list: Option<&str>) -> MyWords {
        let is_wanted = |name: &String| list.is_none_or(|list| list == name);
        let words =
            self.words.iter().filter(|met| list.is_none() || met.lists.iter().any(is_wanted));
        let count = |test: &dyn Fn(Progress) -> bool| {
            words.clone().filter(|met| test(met.progress)).count() as u32
        };
        let places = Vec::from_iter(self.places.iter().filter(|it| is_wanted(&it.list)).cloned());
        MyWords {
            new: places
                .iter()
                .map(|it| it.words.saturating_sub(self.count_of_list(&it.list)))
                .sum(),
            learning: count(&|it| it.strength < KNOWN),
            known: count(&|it| it.strength >= KNOWN),
            due: count(&|it| it.due_at <= now()),
            mistakes: count(&|it| it.misses > 0),
            today: today(),
            days: self.days.clone(),
            places,
        }
    }

    fn count_of_list(&self, list: &str) -> u32 {
        self.words.iter().filter(|met| met.lists.iter().any(|it| it == list)).count() as u32
    }

    pub fn find(&self, word: &str) -> Option<&Met> {
        let key = word.to_lowercase();
        self.words.iter().find(|it| it.key == key)
    }

    /// The words that are due, in the order in which they were last answered.
    pub fn due(&self) -> Vec<&Met> {
        self.words.iter().filter(|it| it.progress.due_at <= now()).collect()
    }

    /// Up to `count` words, the soonest due first.
    pub fn soonest_due(&self, count: usize) -> Vec<&Met> {
        let mut soonest: Vec<&Met> = Vec::new();
        for met in &self.words {
            soonest.insert(
                soonest.partition_point(|it| it.progress.due_at <= met.progress.due_at),
                met,
            );
            soonest.truncate(count);
        }
        soonest
    }

    /// The unit of a list to play next, if the list has been begun.
    pub fn unit_of(&self, list: &str) -> Option<u32> {
        let name = list.trim().to_lowercase();
        self.places.iter().find(|it| it.list.to_lowercase() == name).map(|it| it.unit)
    }

    /// The words that have been missed, the weakest first.
    pub fn mistakes(&self) -> Vec<&Met> {
        let of_strength = |strength| {
            self.words
                .iter()
                .filter(move |it| it.progress.misses > 0 && it.progress.strength == strength)
        };
        (0..=Progress::STRONGEST).flat_map(of_strength).collect()
    }
}

impl Met {
    pub fn for_server(&self) -> MetWord {
        MetWord {
            word: self.word.clone(),
            list: self.lists.first().cloned(),
            strength: self.progress.strength,
        }
    }

    pub fn review(&self) -> Review {
        let card = Card {
            word: self.word.clone(),
            meaning_zh: self.meaning.clone(),
            audio_parts: self.sounds.clone(),
            ..Card::default()
        };
        let Progress { due_at, misses, strength, .. } = self.progress;
        Review { card, due_at, misses, strength }
    }
}
