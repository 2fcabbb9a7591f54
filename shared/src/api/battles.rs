use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::{Ordering, Reverse};

use super::{Card, RoomSummary};

super::bodies! {
    /// How a battle went for one side.
    #[derive(Copy, Debug)]
    #[serde(rename_all = "lowercase")]
    pub enum Outcome {
        /// More words right, or as many in less time.
        Win,
        /// The opponent won.
        Lose,
        /// As many words right, in the same time.
        Draw,
    }

    /// What one side of a battle did.
    #[derive(Debug)]
    pub struct Performance {
        /// How many words were right.
        pub correct: u32,
        /// To a tenth of a second. It is the whole minute for a side that did not finish.
        pub time_ms: u32,
        /// Each answer, in order.
        pub typed: Vec<String>,
        /// Whether each was right.
        pub marks: Vec<bool>,
    }

    /// A battle, as one side sees it.
    pub struct BattleReport {
        /// The same for both sides.
        pub id: String,
        /// How it went.
        pub outcome: Outcome,
        /// The XP gained or lost.
        pub xp: i32,
        /// Whether XP was at stake. It is not against the bot, or past a pair's third battle in a day.
        pub for_xp: bool,
        /// Whether the opponent was the bot.
        pub bot: bool,
        /// The opponent's username. Null for the bot, or once that account is gone.
        pub opponent_username: Option<String>,
        /// The opponent's nickname, likewise.
        pub opponent_nickname: Option<String>,
        /// Its words.
        pub words: Vec<Card>,
        /// This side.
        pub you: Performance,
        /// The other.
        pub opponent: Performance,
        /// Milliseconds since 1970.
        pub ended_at: i64,
    }

    /// A player's record against other people.
    pub struct BattleRecord {
        /// How many were won.
        pub wins: u32,
        /// How many were lost.
        pub losses: u32,
        /// How many were drawn.
        pub draws: u32,
        /// One page of them, the newest first.
        pub items: Vec<BattleLine>,
        /// How many there are.
        pub total: u32,
    }

    /// What anyone may see of a battle.
    pub struct BattleLine {
        /// How it went.
        pub outcome: Outcome,
        /// Null once that account is gone.
        pub opponent_username: Option<String>,
        /// Likewise.
        pub opponent_nickname: Option<String>,
        /// How many words this side had right.
        pub correct: u32,
        /// How many the other had.
        pub opponent_correct: u32,
        /// Milliseconds since 1970.
        pub ended_at: i64,
    }

    /// Who is online, and what they are doing.
    pub struct LiveOverview {
        /// Whether matchmaking is paused.
        pub paused: bool,
        /// How many players are online.
        pub online: u32,
        /// How many of them wait for a battle.
        pub waiting: u32,
        /// How many battles are running.
        pub battles: u32,
        /// Up to 200 of those who are online or in a battle, by username.
        pub players: Vec<LivePlayer>,
        /// Every room that is open.
        pub rooms: Vec<RoomSummary>,
    }

    /// Someone who is online, or in a battle.
    pub struct LivePlayer {
        /// As in `/users`.
        pub username: String,
        /// The name to show.
        pub nickname: String,
        /// False for one whose battle goes on without them.
        pub online: bool,
        /// Whether they wait for a battle.
        pub waiting: bool,
        /// In a battle, how many words they have answered.
        pub answered: Option<u32>,
        /// In a battle with a person, that person's username.
        pub opponent: Option<String>,
    }

    /// Whether new battles start.
    #[serde(deny_unknown_fields)]
    pub struct Matchmaking {
        /// While it is, players wait, and running battles finish.
        pub paused: bool,
    }
}

impl Performance {
    /// More words right wins, and then less time.
    pub fn against(&self, other: &Self) -> Outcome {
        match (self.correct, Reverse(self.time_ms)).cmp(&(other.correct, Reverse(other.time_ms))) {
            Ordering::Greater => Outcome::Win,
            Ordering::Less => Outcome::Lose,
            Ordering::Equal => Outcome::Draw,
        }
    }
}
