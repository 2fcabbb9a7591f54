use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Card, Deck, RoomGame, Way};
use crate::run::Log;

super::bodies! {
    /// One player in a room or a match. The fields after `time_ms` are left out when they are 0, false or null.
    #[derive(Default)]
    pub struct RoomPlayer {
        /// It stays the same for as long as the room is open.
        pub seat: u32,
        /// As they gave it, unless that was an unlisted account's own name, for which strangers get its alias.
        pub name: String,
        /// Whether they have a socket.
        pub online: bool,
        /// In the round, from 1. Players who are level share one. Null for one who was not in it.
        pub rank: Option<u32>,
        /// How many answers were right.
        pub correct: u32,
        /// How many answers there were.
        pub answered: u32,
        /// Up to the last answer, or the end of their game. It is the round's whole time for one who left words unanswered.
        pub time_ms: u32,
        /// In Blocks, Link and Garden, how they did.
        #[serde(default, skip_serializing_if = "is_default")]
        pub figures: Option<Figures>,
        /// Whether their game has ended.
        #[serde(default, skip_serializing_if = "is_default")]
        pub out: bool,
        /// Whether they gave up, or stayed away too long.
        #[serde(default, skip_serializing_if = "is_default")]
        pub quit: bool,
        /// Whether they joined the round after its first word.
        #[serde(default, skip_serializing_if = "is_default")]
        pub late: bool,
        /// Whether they had a seat, but were offline for the whole round.
        #[serde(default, skip_serializing_if = "is_default")]
        pub absent: bool,
        /// Whether they have left the room.
        #[serde(default, skip_serializing_if = "is_default")]
        pub left: bool,
        /// Whether the best are level with nothing, so that nobody has a place.
        #[serde(default, skip_serializing_if = "is_default")]
        pub scoreless: bool,
        /// A bot's level.
        #[serde(default, skip_serializing_if = "is_default")]
        pub bot: Option<u8>,
        /// In a word race with teams, theirs, from 1.
        #[serde(default, skip_serializing_if = "is_default")]
        pub team: Option<u32>,
        /// From 0 to 3.
        #[serde(default, skip_serializing_if = "is_default")]
        pub handicap: u8,
        /// Their tally over all of the room's rounds.
        #[serde(default, skip_serializing_if = "is_default")]
        pub points: u32,
        /// The rounds that they have won in this duel.
        #[serde(default, skip_serializing_if = "is_default")]
        pub wins: u32,
        /// In a quick match, whether they want to play again.
        #[serde(default, skip_serializing_if = "is_default")]
        pub ready: bool,
        /// Whether someone is asking the host for this seat.
        #[serde(default, skip_serializing_if = "is_default")]
        pub claimed: bool,
        /// Their rating after the round, if that changed it.
        #[serde(default, skip_serializing_if = "is_default")]
        pub rating: Option<RatingChange>,
    }

    /// How a player did at Blocks, Link or Garden.
    #[derive(Copy, Debug, Default)]
    pub struct Figures {
        /// Lines in Blocks, pairs in Link, and points in Garden.
        pub score: u32,
        /// Hundredths of a piece, or of a pair, a second.
        pub speed: u32,
        /// Rows of garbage, or items used on rivals.
        pub attack: u32,
    }

    /// What a match did to a rating.
    #[derive(Copy)]
    pub struct RatingChange {
        /// The rating afterwards.
        pub rating: i32,
        /// How far it moved.
        pub change: i32,
        /// Whether it is still unsure.
        pub provisional: bool,
    }

    /// An account's place on a game's board of ratings.
    pub struct Rated {
        /// As in `/users`.
        pub username: String,
        /// The name to show.
        pub nickname: String,
        /// Glicko-2, from 1500.
        pub rating: i32,
        /// Whether it rests on too few matches or opponents. These come after all the others.
        pub provisional: bool,
        /// How many matches have moved it.
        pub matches: u32,
    }

    /// What every seat of a match at Blocks, Link or Garden starts from.
    #[derive(Default)]
    pub struct MatchSetup {
        /// The game's rules version.
        pub rules: u32,
        /// Decides all chance.
        pub seed: u32,
        /// Whether Link has items.
        pub items: bool,
        /// The words, if it is played with any.
        #[serde(default, skip_serializing_if = "is_default")]
        pub words: Option<Deck>,
        /// Whether Word Link's pairs clear with no path.
        #[serde(default, skip_serializing_if = "is_default")]
        pub easy: bool,
    }

    /// One player's attack on another.
    #[derive(Copy)]
    pub struct Attack {
        /// The match's tick.
        pub tick: u32,
        /// The attacker's seat.
        pub from: u32,
        /// The target's seat.
        pub to: u32,
        /// Rows of garbage in Blocks, or the item's number in Link.
        pub power: u8,
    }

    /// One answer, in a word race or in a game with words.
    pub struct GivenAnswer {
        /// Which of the match's `words` it is to.
        pub word: u32,
        /// How that was asked.
        pub way: Way,
        /// What was typed or chosen.
        pub typed: String,
        /// Whether it was right.
        pub correct: bool,
    }

    /// All that one seat did.
    #[derive(Default)]
    pub struct SeatPlay {
        /// As in `players`.
        pub seat: u32,
        /// In the order in which they were given.
        pub answers: Vec<GivenAnswer>,
        /// In Blocks, Link and Garden, the log of its run.
        #[cfg_attr(feature = "schema", schema(value_type = String, format = Byte))]
        pub inputs: Log,
        /// How long that run is.
        pub ticks: u32,
    }

    /// What a match consisted of.
    #[derive(Default)]
    pub struct MatchDetail {
        /// Its words, if it had any.
        pub words: Vec<Card>,
        /// What the runs of any other game start from.
        pub setup: Option<MatchSetup>,
        /// Every attack, in order.
        pub attacks: Vec<Attack>,
        /// What each seat did. A player who was not the host gets no answers but their own.
        pub plays: Vec<SeatPlay>,
    }

    /// A match that has finished.
    pub struct FinishedMatch {
        /// Names it in `/matches`.
        pub id: String,
        /// What was played.
        pub game: RoomGame,
        /// The list that its words came from.
        pub list: String,
        /// Its number in its room, from 1.
        pub round: u32,
        /// Milliseconds since 1970.
        pub ended_at: i64,
        /// Whether the caller has a host's view of it.
        pub hosted: bool,
        /// The caller's seat, if they played.
        pub seat: Option<u32>,
        /// The best first.
        pub players: Vec<RoomPlayer>,
        /// Null in a list of matches.
        pub detail: Option<MatchDetail>,
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl RoomPlayer {
    /// Their rank, if they earned one. In a word race that takes a right answer.
    pub fn place(&self) -> Option<u32> {
        self.rank.filter(|_| !self.scoreless && (self.correct > 0 || self.figures.is_some()))
    }
}

/// The seat of the one player who came first, unless several did.
pub fn winner(players: &[RoomPlayer]) -> Option<u32> {
    let mut firsts = players.iter().filter(|it| it.place() == Some(1));
    firsts.next().filter(|_| firsts.next().is_none()).map(|it| it.seat)
}

/// The winner, if they were still playing when all their rivals were out with lower scores.
pub fn last_one_left(players: &[RoomPlayer]) -> Option<&RoomPlayer> {
    let played = || players.iter().filter(|it| it.rank.is_some());
    let left = played().find(|it| !it.out && Some(it.seat) == winner(players))?;
    let score = |it: &RoomPlayer| it.figures.map(|it| it.score);
    let beaten = played().filter(|it| it.out && score(it) < score(left)).count();
    (beaten > 0 && beaten + 1 == played().count()).then_some(left)
}

/// Each team with its players' average of right answers, in hundredths, the best first. An average gives a
/// larger team no advantage.
pub fn team_scores(players: &[RoomPlayer]) -> Vec<(u32, u32)> {
    let last = players.iter().filter_map(|it| it.team).max().unwrap_or(0);
    let score = |team| {
        let members = players.iter().filter(|it| it.team == Some(team) && it.rank.is_some());
        let correct: u32 = members.clone().map(|it| it.correct).sum();
        Some((team, (100 * correct).checked_div(members.count() as u32)?))
    };
    let mut scores = Vec::from_iter((1..=last).filter_map(score));
    scores.sort_unstable_by_key(|&(team, score)| (Reverse(score), team));
    scores
}
