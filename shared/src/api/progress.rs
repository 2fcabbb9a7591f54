use alloc::string::String;
use alloc::vec::Vec;

super::bodies! {
    /// How someone is getting on with all their words, or with one list.
    #[derive(Default)]
    pub struct MyWords {
        /// How many words of the list, or of all the lists in `places`, have not been met.
        pub new: u32,
        /// How many have been met, and are not yet known.
        pub learning: u32,
        /// How many are known.
        pub known: u32,
        /// How many are due for review.
        pub due: u32,
        /// How many have ever been missed.
        pub mistakes: u32,
        /// Today, in days since 1970.
        pub today: u32,
        /// Each day on which a word was answered, likewise. The latest is first.
        pub days: Vec<u32>,
        /// The lists that have been practised. The latest is first.
        pub places: Vec<Place>,
    }

    /// Where someone has got to in a list.
    pub struct Place {
        /// The list's name.
        pub list: String,
        /// How many words it has.
        pub words: u32,
        /// The unit to practise next, counted from 1.
        pub unit: u32,
    }

    /// A word that a guest has met. A guest's progress stays on their device.
    #[serde(deny_unknown_fields)]
    pub struct MetWord {
        /// The word or phrase.
        pub word: String,
        /// The list whose meanings it is to have.
        pub list: Option<String>,
        /// How well it is known, from 0 to 5.
        pub strength: u8,
    }

    /// The stage of schooling at which a built-in word is first taught.
    #[derive(Copy, Debug, Default, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum SchoolLevel {
        /// The list 小学.
        #[default]
        Primary,
        /// The list 中考.
        Junior,
        /// The list 高考.
        Senior,
        /// The lists CET-4 and CET-6.
        College,
        /// All other words.
        Advanced,
    }
}

impl SchoolLevel {
    /// From the easiest.
    pub const ALL: [Self; 5] =
        [Self::Primary, Self::Junior, Self::Senior, Self::College, Self::Advanced];
}
