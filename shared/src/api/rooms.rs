use alloc::string::String;
use core::ops::RangeInclusive;

use crate::message::{Code, Message};

const WORDS: RangeInclusive<u32> = 1..=50;
const SECONDS: RangeInclusive<u32> = 5..=1800;
const LOOK_SECONDS: RangeInclusive<u32> = 1..=10;

super::bodies! {
    /// How a room's words are put to its players.
    #[derive(Copy, Debug)]
    #[serde(rename_all = "lowercase")]
    pub enum RoomMode {
        /// The word shows, and vanishes.
        Flash,
        /// Its meaning shows. A word with none is flashed.
        Meaning,
    }

    /// What a room's next round will be.
    #[serde(default, deny_unknown_fields)]
    pub struct RoomRules {
        /// The name of the list that the words come from.
        pub list: String,
        /// How many words a round has, from 1 to 50, if the list has as many.
        pub words: u32,
        /// How long a round lasts, from 5 to 1800.
        pub seconds: u32,
        /// How long a flashed word shows, from 1 to 10.
        pub look_seconds: u32,
        /// How the words are put.
        pub mode: RoomMode,
        /// Whether newcomers are turned away.
        pub locked: bool,
    }

    /// A room that is open.
    pub struct RoomSummary {
        /// Six digits, which players join by.
        pub code: String,
        /// The host's nickname.
        pub host: String,
        /// What the next round will be.
        pub rules: RoomRules,
        /// How many players have a seat.
        pub players: u32,
        /// How many rounds have started.
        pub rounds: u32,
    }
}

impl Default for RoomRules {
    fn default() -> Self {
        let (list, mode) = (String::new(), RoomMode::Flash);
        Self { list, words: 10, seconds: 120, look_seconds: 3, mode, locked: false }
    }
}

impl RoomRules {
    /// Refuses a missing list, or a figure that is out of its range.
    pub fn check(&self) -> Result<(), Message> {
        for (name, value, range) in [
            ("words", self.words, WORDS),
            ("seconds", self.seconds, SECONDS),
            ("look_seconds", self.look_seconds, LOOK_SECONDS),
        ] {
            if !range.contains(&value) {
                return Err(Code::OutOfRange.with(name).and(range.start()).and(range.end()));
            }
        }
        if self.list.trim().is_empty() { Err(Code::Invalid.with("name a list")) } else { Ok(()) }
    }
}
