use alloc::string::String;
use core::ops::RangeInclusive;

use super::Way;
use crate::message::{Code, Message};

const WORDS: RangeInclusive<u32> = 1..=50;
const SECONDS: RangeInclusive<u32> = 5..=1800;
const LOOK_SECONDS: RangeInclusive<u32> = 1..=10;
const WINS: RangeInclusive<u32> = 1..=5;
const TEAMS: RangeInclusive<u32> = 1..=4;

super::bodies! {
    /// The game of a round.
    #[derive(Copy, Debug, Default, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
    #[serde(rename_all = "lowercase")]
    #[strum(serialize_all = "lowercase")]
    pub enum RoomGame {
        /// A race to answer the same words.
        #[default]
        Words,
        /// Versus Blocks.
        Blocks,
        /// A race to clear the same board.
        Link,
        /// The same lawn for everyone, and the best score wins.
        Garden,
    }

    /// What a room's next round will be.
    #[serde(default, deny_unknown_fields)]
    pub struct RoomRules {
        /// What is played.
        pub game: RoomGame,
        /// The name of the list that the words come from. Only `words` needs one, and a game `with_words`.
        pub list: String,
        /// In place of a list, an assignment that the host teaches, unless it is a test that is still open. `list` then becomes its title.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub homework: Option<u32>,
        /// How many words a round has, from 1 to 50, if the list has as many.
        pub words: u32,
        /// How long a round lasts, from 5 to 1800.
        pub seconds: u32,
        /// How long a flashed word shows, from 1 to 10.
        pub look_seconds: u32,
        /// How the words are asked: any way but `learn`.
        pub mode: Way,
        /// In a word race, whether less time breaks a tie.
        pub speed: bool,
        /// In a word race, how many teams there are, up to 4. With 1, everyone plays alone.
        pub teams: u32,
        /// In a duel at Blocks or Link, rounds follow one another until a player has this many wins, up to 5.
        pub wins: u32,
        /// In Link, whether combos earn items.
        pub items: bool,
        /// Whether Blocks, Link or Garden is played with up to 20 of the list's words. Such a round is not rated.
        pub with_words: bool,
        /// In Link with words, whether pairs clear with no path.
        pub easy: bool,
        /// Whether newcomers are turned away.
        pub locked: bool,
    }

    /// A room that is open.
    pub struct RoomSummary {
        /// Six digits, which players join by.
        pub code: String,
        /// The host's nickname, as `/users` gives it, or a guest's name in the room. It is blank if there is neither.
        pub host: String,
        /// What the next round will be.
        pub rules: RoomRules,
        /// How many players have a seat.
        pub players: u32,
        /// How many rounds have started.
        pub rounds: u32,
        /// Whether quick match made it. It then has no host, and starts when its players are ready.
        pub quick: bool,
    }

    /// A bot for a room.
    #[serde(deny_unknown_fields)]
    pub struct NewBot {
        /// From 1, the weakest, to 5. Link's strongest is 3.
        pub level: u32,
    }

    /// What a host changes about a seat.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct SeatChange {
        /// From 0 to 3. Each step takes a quarter off its attacks in Blocks, and starts it with two rows of garbage.
        pub handicap: Option<u32>,
        /// Counted from 1.
        pub team: Option<u32>,
        /// Gives the seat to whoever has claimed it, or refuses them.
        pub grant_claim: Option<bool>,
    }
}

impl Default for RoomRules {
    fn default() -> Self {
        let (list, mode) = (String::new(), Way::Flash);
        Self {
            game: RoomGame::Words,
            list,
            homework: None,
            words: 10,
            seconds: 120,
            look_seconds: 3,
            mode,
            speed: true,
            teams: 1,
            wins: 1,
            items: true,
            with_words: false,
            easy: false,
            locked: false,
        }
    }
}

impl RoomGame {
    /// Every game, in the order in which a host is offered them.
    pub const ALL: [Self; 4] = [Self::Blocks, Self::Link, Self::Garden, Self::Words];
    /// In the order in which homework offers them.
    pub const FOR_HOMEWORK: [Self; 4] = [Self::Words, Self::Link, Self::Garden, Self::Blocks];

    /// Its name in addresses and in the API.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// How many can play a round. Any others watch.
    pub fn players(self) -> RangeInclusive<usize> {
        match self {
            Self::Blocks => 2..=8,
            Self::Link => 2..=6,
            Self::Words | Self::Garden => 1..=60,
        }
    }

    /// How many levels of bot it has.
    pub fn bots(self) -> u8 {
        match self {
            Self::Blocks => 5,
            Self::Link => 3,
            Self::Words | Self::Garden => 0,
        }
    }

    /// Whether it has quick match, ratings, and duels of several rounds.
    pub fn is_rated(self) -> bool {
        matches!(self, Self::Blocks | Self::Link)
    }
}

/// Refuses a figure that is out of its range.
pub fn check_range(name: &str, value: u32, range: RangeInclusive<u32>) -> Result<(), Message> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(Code::OutOfRange.with(name).and(range.start()).and(range.end())),
    }
}

impl RoomRules {
    /// Whether both are of one game, with the same words if it has any.
    pub fn is_same_game(&self, other: &Self) -> bool {
        (self.game, self.with_words) == (other.game, other.with_words)
            && (!self.with_words || self.has_same_words(other))
    }

    /// Whether both name one list, or one assignment.
    pub fn has_same_words(&self, other: &Self) -> bool {
        self.homework == other.homework && (self.homework.is_some() || self.list == other.list)
    }

    /// Whether it names a list or an assignment.
    pub fn names_words(&self) -> bool {
        self.homework.is_some() || !self.list.trim().is_empty()
    }

    /// The same rules for another list. A blank name is no list.
    pub fn with_list(&self, list: String) -> Self {
        Self { list, homework: None, ..self.clone() }
    }

    /// Whether a round has words.
    pub fn needs_list(&self) -> bool {
        self.game == RoomGame::Words || self.with_words
    }

    /// Whether a round is Blocks, Link or Garden with words.
    pub fn needs_deck(&self) -> bool {
        self.game != RoomGame::Words && self.with_words
    }

    /// Refuses a missing list, or a figure that is out of its range.
    pub fn check(&self) -> Result<(), Message> {
        check_range("words", self.words, WORDS)?;
        check_range("seconds", self.seconds, SECONDS)?;
        check_range("look_seconds", self.look_seconds, LOOK_SECONDS)?;
        check_range("teams", self.teams, TEAMS)?;
        check_range("wins", self.wins, WINS)?;
        if self.mode == Way::Learn {
            return Err(Code::Invalid.with("a room cannot race to learn"));
        }
        if self.needs_list() && !self.names_words() {
            Err(Code::Invalid.with("name a list"))
        } else {
            Ok(())
        }
    }
}
