use alloc::string::String;

use super::{BankWord, User};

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
        /// Practise this list instead.
        pub list: Option<String>,
        /// Practise the words that are due for review instead.
        pub review: bool,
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
        /// How many words it has.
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
    }

    /// A word, with what is known about it.
    pub struct Card {
        /// The word or phrase.
        pub word: String,
        /// How it sounds.
        pub phonetic: Option<String>,
        /// What it means, in Chinese.
        pub meaning_zh: Option<String>,
        /// What it means, in English.
        pub meaning_en: Option<String>,
    }

    /// What was typed.
    pub struct Answer {
        /// Which of the attempt's words it is for, counted from 0.
        pub index: u32,
        /// Up to 80 characters. Blank gives up on the word.
        pub text: String,
    }

    /// What an answer came to. Answering the same word again gets the first verdict, and changes nothing.
    pub struct Verdict {
        /// Whether it was right.
        pub correct: bool,
        /// The answer that was judged.
        pub text: String,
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

impl From<BankWord> for Card {
    fn from(BankWord { word, phonetic, meaning_zh, meaning_en, .. }: BankWord) -> Self {
        Self { word, phonetic, meaning_zh, meaning_en }
    }
}
