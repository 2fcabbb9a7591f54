//! Runs of Blocks, Link and Garden, and what is made of them: boards, dailies and stats.

use alloc::string::String;
use alloc::vec::Vec;

use super::bodies;

/// The mode of a daily challenge, in saves and on leaderboards.
pub const DAILY: &str = "daily";

/// What the mode of a run with words starts with. It is also the name of such a run's save.
pub const WORDS: &str = "words";

/// A run whose id has this was played from a seed that its player could have rehearsed. It sets no best.
pub const PRACTICE: &str = "practice";

/// The id of the account that began a run, which its id starts with: `7.5f0c1e7a`. A guest's has none.
pub fn owner_of(run_id: &str) -> Option<&str> {
    run_id.split_once('.').map(|it| it.0)
}

bodies! {
    /// How a run ended.
    #[derive(Copy, Debug, Eq, strum::IntoStaticStr)]
    #[serde(rename_all = "lowercase")]
    #[strum(serialize_all = "lowercase")]
    pub enum RunOutcome {
        /// Its goal was reached.
        Win,
        /// It was not.
        Loss,
        /// Its mode has no goal but the score.
        Ended,
    }

    /// The right to play one ranked run.
    pub struct Ticket {
        /// The id that the run must have.
        pub id: String,
        /// And its seed.
        pub seed: u32,
    }

    /// What a device has done with its seeds.
    #[derive(Default)]
    #[serde(default, deny_unknown_fields)]
    pub struct SeedRequest {
        /// The ids of those that it holds unused, and of runs that it has saved or has yet to send.
        pub keep: Vec<String>,
        /// Those that it has begun to play. Only these can be ranked.
        pub begun: Vec<Begun>,
    }

    /// A seed that is being played.
    #[serde(deny_unknown_fields)]
    pub struct Begun {
        /// Its id.
        pub id: String,
        /// The save that the run takes the place of, such as `blocks.marathon`.
        #[cfg_attr(feature = "schema", schema(min_length = 1))]
        pub save: String,
    }

    /// The seeds for a device to hold.
    #[derive(Default)]
    pub struct Seeds {
        /// Null for a guest, who gets none.
        pub owner: Option<SeedOwner>,
        /// Three, counting those of `keep` that are still good.
        pub items: Vec<Ticket>,
    }

    /// Whose they are.
    pub struct SeedOwner {
        /// What the ids of the account's runs start with, before a full stop.
        pub id: String,
        /// The account's.
        pub username: String,
        /// Likewise.
        pub nickname: String,
    }

    /// What the server made of a run, by playing it.
    pub struct RunResult {
        /// Its number on this server, which its replay goes by.
        pub run: u32,
        /// `blocks`, `link` or `garden`.
        pub game: String,
        /// A leaderboard's mode; or `relaxed-` and a level of Link; or one that starts with `words`; or `other`.
        pub mode: String,
        /// How it ended.
        pub outcome: RunOutcome,
        /// Its points.
        pub score: u32,
        /// Sixtieths of a second of play.
        pub ticks: u32,
        /// Lines in Blocks, stars in Link, and waves in Garden.
        pub tally: u32,
        /// Whether it counts on a leaderboard.
        pub ranked: bool,
    }

    /// An account's best run on a leaderboard.
    pub struct Placing {
        /// Counted from 1. Of equal runs, the earlier is ahead.
        pub rank: u32,
        /// The account's.
        pub username: String,
        /// Likewise.
        pub nickname: String,
        /// The run's points.
        pub score: u32,
        /// Sixtieths of a second of play.
        pub ticks: u32,
        /// Its number.
        pub run: u32,
    }

    /// Today's challenges.
    pub struct Dailies {
        /// In the server's time zone, as `2027-01-31`.
        pub day: String,
        /// The day before.
        pub yesterday: String,
        /// The days in a row, up to today or yesterday, on which the caller has finished one.
        pub streak: u32,
        /// The games in which the caller's attempt that counts has begun.
        pub tried: Vec<String>,
        /// The ids of the caller's attempts that can still be ranked: today's, and any that began just before it.
        pub unfinished: Vec<String>,
    }

    /// A request to play today's challenge.
    #[serde(deny_unknown_fields)]
    pub struct NewDailyAttempt {
        /// Up to 16 random letters and digits. Asking again with the same ones gives the same answer.
        pub nonce: String,
    }

    /// What an account has done in Blocks, Link and Garden.
    pub struct Stats {
        /// Those that it has played.
        pub games: Vec<GameStats>,
    }

    /// What it has done in one game, ranked or not.
    pub struct GameStats {
        /// Its name.
        pub game: String,
        /// How many it has finished.
        pub runs: u32,
        /// How many of those it won.
        pub wins: u32,
        /// And lost.
        pub losses: u32,
        /// Of play.
        pub seconds: u32,
        /// The sum of its runs' tallies.
        pub tally: u32,
        /// One for each mode. Practice, a lost level of Link and a lost Sprint set none.
        pub bests: Vec<ModeBest>,
        /// Its last twenty, oldest first.
        pub recent: Vec<RunResult>,
    }

    /// The best figures in a mode, which may come from different runs.
    pub struct ModeBest {
        /// As a run has it.
        pub mode: String,
        /// The highest.
        pub score: u32,
        /// Those of the quickest win.
        pub ticks: Option<u32>,
        /// The highest.
        pub tally: u32,
    }
}
