use alloc::string::String;
use alloc::vec::Vec;

super::bodies! {
    /// A way to ask a word. A word that lacks what one needs is asked in the nearest other.
    #[derive(Copy, Debug)]
    #[serde(rename_all = "snake_case")]
    pub enum Way {
        /// From recognising to spelling, as a word becomes known. No single question has this way.
        Mixed,
        /// The whole card shows, and the word is copied. It is never a miss.
        Learn,
        /// The word shows, vanishes, and is typed.
        Flash,
        /// It is typed from its meaning.
        Meaning,
        /// It is typed from its sound.
        Ear,
        /// It is typed into a gap in its sentence.
        Gap,
        /// Its meaning is chosen from four.
        ChooseMeaning,
        /// It is chosen from four, by its meaning.
        ChooseWord,
        /// Its picture is chosen from four.
        ChoosePicture,
        /// The words of its sentence are put in order.
        Order,
        /// Its letters are put in order.
        Tiles,
    }

    /// Which words a player can be asked by ear.
    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Hearing {
        /// None, since the sound is off.
        Nothing,
        /// Those with `audio` or `audio_parts`.
        #[default]
        Recordings,
        /// All, since the device has an English voice.
        Everything,
    }

    /// What a player is asked. The answer is always text.
    #[derive(Debug)]
    pub struct Question {
        /// Which kind of question it is.
        pub way: Way,
        /// What to show or play.
        pub prompt: Prompt,
        /// How to answer.
        pub input: Input,
    }

    /// The parts that a question does not give are null.
    #[derive(Debug, Default)]
    #[serde(default)]
    pub struct Prompt {
        /// The word itself.
        pub word: Option<String>,
        /// What the word, or else the sentence, means in Chinese.
        pub meaning_zh: Option<String>,
        /// What the word means in English.
        pub meaning_en: Option<String>,
        /// A sentence, in which `___` is a gap.
        pub sentence: Option<String>,
        /// The URL of a picture.
        pub picture: Option<String>,
        /// The URLs of recordings to play in turn.
        pub sounds: Vec<String>,
    }

    /// How a question is answered.
    #[derive(Debug)]
    #[serde(rename_all = "snake_case")]
    pub enum Input {
        /// By typing.
        Type {
            /// The answer's first letter and its punctuation, with `_` for each other letter.
            outline: Option<String>,
        },
        /// With the `text` of one choice.
        Choose {
            /// Four, of which one is right.
            choices: Vec<Choice>,
        },
        /// With all the tiles, in order.
        Arrange {
            /// Letters, or words.
            tiles: Vec<String>,
            /// For letters: the answer's punctuation, with `_` for each letter.
            outline: Option<String>,
        },
    }

    /// One of a question's four choices.
    #[derive(Debug)]
    pub struct Choice {
        /// A word or a meaning.
        pub text: String,
        /// The URL of a picture to show in place of the text.
        pub picture: Option<String>,
    }
}

impl Input {
    /// The answer that these picks make. Letter tiles fill their outline, and the blanks that are left stay in it.
    pub fn spell_out<'a>(&self, mut picks: impl Iterator<Item = &'a str>) -> String {
        let Self::Arrange { outline: Some(outline), .. } = self else {
            return Vec::from_iter(picks).join(" ");
        };
        let mut answer = String::new();
        for mark in outline.chars() {
            match picks.by_ref().take(usize::from(mark == '_')).next() {
                Some(tile) => answer.push_str(tile),
                None => answer.push(mark),
            }
        }
        answer
    }
}

impl Question {
    /// This word shows, vanishes, and is typed.
    pub fn flash(word: String) -> Self {
        let prompt = Prompt { word: Some(word), ..Prompt::default() };
        Self { way: Way::Flash, prompt, input: Input::Type { outline: None } }
    }

    /// The URLs of the sounds and pictures that it gives.
    pub fn media(&self) -> Vec<String> {
        let choices = if let Input::Choose { choices } = &self.input { &choices[..] } else { &[] };
        let pictures =
            choices.iter().flat_map(|choice| &choice.picture).chain(&self.prompt.picture);
        self.prompt.sounds.iter().chain(pictures).cloned().collect()
    }
}
