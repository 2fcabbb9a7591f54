use alloc::string::String;
use alloc::vec::Vec;

use super::{Hearing, MetWord, Question, SchoolLevel, User, Way};

super::bodies! {
    /// What to attempt: by default a stage.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct NewAttempt {
        /// A player's is always the first not passed. Anyone else names any, unranked.
        #[cfg_attr(feature = "schema", schema(minimum = 1))]
        pub stage: Option<u32>,
        /// Makes a stage unranked, and its words the same each time.
        pub seed: Option<u32>,
        /// The level at which the words of stage 1 are. They rise from there.
        pub school_level: SchoolLevel,
        /// Practise this list instead.
        pub list: Option<String>,
        /// Practise the words that are due for review instead. With no `way`, only those that have been missed.
        pub review: bool,
        /// Practise the weakest of the words that have been missed instead.
        pub mistakes: bool,
        /// Practises the words of this assignment that have yet to meet its goal.
        pub homework: Option<u32>,
        /// The unit of the list, counted from 1. With none, the words are any that have not been practised.
        #[cfg_attr(feature = "schema", schema(minimum = 1))]
        pub unit: Option<u32>,
        /// How to ask in practice. With a way, a missed word comes back. With none, each word is flashed once.
        pub way: Option<Way>,
        /// Which words may be asked by ear.
        pub hearing: Hearing,
        /// From a guest: up to 15 words that they have met. In a review, or with `mistakes`, these are the words.
        pub met: Vec<MetWord>,
        /// The id of the attempt before, so that its run's words do not come again.
        pub previous: Option<String>,
    }

    /// A stage, or a round of practice.
    pub struct Attempt {
        /// Where answers go.
        pub id: String,
        /// Null in practice.
        pub stage: Option<u32>,
        /// Whether it earns stages and XP.
        pub ranked: bool,
        /// How many questions it has. With a `way`, this grows as missed words come back.
        pub size: u32,
        /// How many have been answered, and so the `index` of the next answer.
        pub answered: u32,
        /// How many were right. A stage is passed when this reaches `size`.
        pub correct: u32,
        /// How long a word shows.
        pub look_ms: u32,
        /// How many more words the list or the review has, beyond these and those practised before.
        pub left: u32,
        /// The word to answer now. Null once the attempt is over.
        pub card: Option<Card>,
        /// How that word is asked.
        pub question: Option<Question>,
        /// Whether each answer so far was right.
        pub marks: Vec<bool>,
        /// Each of its words, once. Empty in a stage.
        pub words: Vec<String>,
        /// Those of them that have been missed.
        pub missed: Vec<String>,
        /// The unit that it is of.
        pub unit: Option<u32>,
        /// The URLs of the sounds and pictures that this question and the next two need, to fetch ahead.
        pub media: Vec<String>,
    }

    /// A word, with what is known about it.
    #[derive(Default)]
    pub struct Card {
        /// The word or phrase.
        pub word: String,
        /// How it sounds.
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        pub meaning_en: Option<String>,
        /// A sentence that uses it.
        pub example: Option<String>,
        /// That sentence, in Chinese.
        pub example_zh: Option<String>,
        /// The URL of the word spoken, as a path under the site's address. Null if it has no recording.
        pub audio: Option<String>,
        /// With no `audio`: the URLs of each of its words spoken, if all have one.
        #[serde(default)]
        pub audio_parts: Vec<String>,
        /// The URL of its picture, likewise.
        pub picture: Option<String>,
    }

    /// What was typed, chosen or arranged.
    pub struct Answer {
        /// Which of the attempt's questions it is for, counted from 0.
        pub index: u32,
        /// Up to 160 characters. Blank gives up on the word.
        pub text: String,
    }

    /// What an answer came to. Answering the same word again gets the first verdict, and changes nothing.
    pub struct Verdict {
        /// Whether it was right.
        pub correct: bool,
        /// The answer that was judged.
        pub text: String,
        /// The right answer, or the first of several.
        pub answer: String,
        /// The others of several.
        pub also_right: Vec<String>,
        /// The XP that it gained or lost.
        pub xp: i32,
        /// The attempt as it stands.
        pub attempt: Attempt,
        /// The account as it stands. Null for a guest.
        pub user: Option<User>,
    }

    /// A word that was missed, and comes back for review.
    pub struct Review {
        /// The word, as the list in which it was last missed has it.
        pub card: Card,
        /// When it is due, in milliseconds since 1970.
        pub due_at: i64,
        /// How often it has been missed.
        pub misses: u32,
        /// How well it is known, from 0 to 5. From 4 it counts as known.
        pub strength: u8,
    }

    /// How a list's word has fared in practice.
    pub struct Misses {
        /// The word or phrase.
        pub word: String,
        /// How many answers were wrong.
        pub misses: u32,
        /// How many answers there were.
        pub answers: u32,
    }

    /// A place in a ranking.
    pub struct Rank {
        /// Counted from 1. Null for an admin, who is in none.
        pub rank: Option<u32>,
        /// The account as it stands.
        pub user: User,
    }
}

impl Card {
    /// Its Chinese meaning, or else its English one.
    pub fn meaning(&self) -> Option<&String> {
        self.meaning_zh.as_ref().or(self.meaning_en.as_ref())
    }

    /// Whether a player with this hearing can be asked it by ear.
    pub fn is_heard(&self, hearing: Hearing) -> bool {
        match hearing {
            Hearing::Nothing => false,
            Hearing::Recordings => !self.sounds().is_empty(),
            Hearing::Everything => true,
        }
    }

    /// The URLs of the recordings that say it when they are played in turn. There may be none.
    pub fn sounds(&self) -> &[String] {
        if self.audio.is_some() { self.audio.as_slice() } else { &self.audio_parts }
    }
}
