//! What goes over the WebSocket: JSON objects, told apart by `type`.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::api::{
    Attack, BattleReport, Card, MatchSetup, Notice, Question, RoomGame, RoomPlayer, RoomSummary,
};
use crate::run::Log;
use crate::versus::Batch;

/// It rises only if a client of the last version would no longer work.
pub const VERSION: u32 = 1;

/// What a player sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromPlayer {
    /// Asks for a battle with anyone.
    Queue,
    /// Asks for a battle with the last opponent.
    Rematch,
    /// Asks for a battle with the bot.
    Bot,
    /// Stops waiting.
    Cancel,
    /// Hides a word early.
    Dismiss {
        /// The word's.
        index: u32,
    },
    /// Answers the word in hand.
    Answer {
        /// The word's.
        index: u32,
        /// What was typed. Blank gives up on the word.
        text: String,
    },
    /// Gives up on the words that are left. The battle still counts.
    GiveUp,
    /// Plays here from now on, after [`ToPlayer::Elsewhere`].
    TakeOver,
    /// In a room, asks for a seat.
    Join {
        /// What the others will see.
        name: String,
    },
    /// Gives up a seat in a room.
    Leave,
    /// In a room, asks the host for a guest's seat, from another browser or after signing in.
    Claim {
        /// The name on the seat.
        name: String,
    },
    /// In a quick match's room, asks to play again.
    Ready,
    /// Says something to the room.
    Emote {
        /// What.
        emote: Emote,
    },
    /// Reports the last few ticks of Blocks, Link or Garden.
    Play {
        /// The match's, so that a late batch is not taken for one of the next match.
        seed: u32,
        /// What the player did.
        batch: Batch,
    },
    /// Asks for a [`ToPlayer::Pong`], since a page cannot see a socket's own pings.
    Ping,
}

/// What the server sends.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToPlayer {
    /// The greeting.
    Hello {
        /// The protocol's.
        version: u32,
    },
    /// The player is online somewhere else, and may take over.
    Elsewhere,
    /// The player is online here, and neither waits nor battles.
    Idle,
    /// The player waits for a battle.
    Waiting {
        /// Whether nobody has come, so that the bot is worth offering.
        alone: bool,
        /// Whether an admin has paused matchmaking.
        paused: bool,
    },
    /// The last opponent asks for a rematch, or no longer does.
    Rematch {
        /// Whether the offer stands.
        offered: bool,
    },
    /// The player is in a battle. It is sent again on reconnecting.
    Battle {
        /// Null for the bot.
        opponent: Option<Rival>,
        /// How many words there are.
        size: u32,
        /// Until the first word.
        starts_in_ms: u32,
        /// Until time runs out.
        ends_in_ms: u32,
    },
    /// The word to answer now.
    Word {
        /// Counted from 0.
        index: u32,
        /// The word.
        text: String,
        /// How much longer it may show. At 0 it has vanished, and must not be shown again.
        show_ms: u32,
    },
    /// What an answer came to.
    Verdict {
        /// The word's.
        index: u32,
        /// Whether it was right.
        correct: bool,
        /// The word, with its meanings.
        card: Card,
    },
    /// Whether each answer so far was right.
    Progress {
        /// The player's.
        you: Vec<bool>,
        /// The opponent's.
        opponent: Vec<bool>,
        /// Whether the player has given up.
        gave_up: bool,
    },
    /// Something has become of a battle's other player.
    Opponent {
        /// What.
        state: OpponentState,
    },
    /// Quick match has found an opponent at Blocks or Link.
    Matched {
        /// The room in which both have a seat.
        code: String,
    },
    /// A battle is over, and recorded.
    Result(BattleReport),
    /// A match will never finish, and costs nothing.
    Void,
    /// What a room is. It comes on connecting, and whenever more than the standings has changed.
    Room {
        /// The room.
        room: RoomSummary,
        /// Whether this socket is the host's.
        hosting: bool,
        /// The seat that is played from this socket.
        seat: Option<u32>,
    },
    /// How things stand in a room. Only its players and its host are told.
    Standings {
        /// The seat that is played from this socket.
        seat: Option<u32>,
        /// The latest.
        round: Option<RoundView>,
        /// The best first. One who has words left to answer gets only their own.
        players: Vec<RoomPlayer>,
    },
    /// In place of a [`ToPlayer::Word`], what it means.
    Clue {
        /// Counted from 0.
        index: u32,
        /// Its first letter and its punctuation, with `_` for each other letter.
        outline: String,
        /// In Chinese.
        meaning_zh: Option<String>,
        /// In English.
        meaning_en: Option<String>,
        /// The URL of its picture.
        picture: Option<String>,
    },
    /// In place of a [`ToPlayer::Word`], any other way to ask it.
    Question {
        /// Counted from 0.
        index: u32,
        /// What is asked.
        question: Question,
    },
    /// A room's round is over.
    Recap {
        /// Its words, in the order in which this socket had them.
        words: Vec<Recap>,
    },
    /// A match of Blocks, Link or Garden, as it stands. It comes again on reconnecting.
    Arena {
        /// What is played.
        game: RoomGame,
        /// What every seat starts from.
        setup: MatchSetup,
        /// Since its first tick. It is negative in the countdown.
        elapsed_ms: i32,
        /// Each seat's whole log.
        seats: Vec<SeatLog>,
        /// Every command of [`ToPlayer::Delivery`] so far. Null for one who only watches.
        deliveries: Option<Log>,
    },
    /// What the seats have done since the last one.
    Logs {
        /// The server's.
        tick: u32,
        /// Those that have changed.
        seats: Vec<SeatLog>,
    },
    /// Commands that the player must take into their own game.
    Delivery {
        /// How many came before them.
        first: u32,
        /// Each has, in place of a wait, the tick at which the server takes it for the player.
        commands: Log,
    },
    /// One player has attacked another.
    Attack {
        /// Who, whom and how hard.
        attack: Attack,
    },
    /// A player says something.
    Emote {
        /// Theirs.
        seat: u32,
        /// What.
        emote: Emote,
    },
    /// A message was refused, and changed nothing.
    Error(Notice),
    /// The answer to [`FromPlayer::Ping`].
    Pong,
    /// A type from a later version.
    #[serde(other)]
    Unknown,
}

/// The other player.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    /// As in the REST API.
    pub username: String,
    /// The name to show.
    pub nickname: String,
    /// As of joining the queue.
    pub level: u32,
}

/// A room's round, as one socket sees it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RoundView {
    /// What is played.
    pub game: RoomGame,
    /// Once it is over and stored, its id in `/matches`.
    pub id: Option<String>,
    /// Once it is over, each team with its average of right answers in hundredths, the best first.
    pub teams: Vec<(u32, u32)>,
    /// Whether a word race leaves speed out.
    pub untimed: bool,
    /// In a duel that goes on, until the next round.
    pub next_in_ms: Option<u32>,
    /// Counted from 1.
    pub number: u32,
    /// How many words it has.
    pub size: u32,
    /// Until the first word.
    pub starts_in_ms: u32,
    /// Until time runs out.
    pub ends_in_ms: u32,
    /// How long a word shows.
    pub look_ms: u32,
    /// Whether it has ended.
    pub over: bool,
    /// Whether this socket has words left to answer, or a game that goes on.
    pub playing: bool,
    /// The URLs of the sounds and pictures that its next questions need, to fetch ahead.
    pub media: Vec<String>,
    /// Whether each of its answers so far was right.
    pub marks: Vec<bool>,
}

/// The news of one seat's run: the seat, the byte offset of this part of its log, that part, its ticks, the
/// number of its last batch, and how many deliveries it has taken. It is an array in JSON, since many are sent.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SeatLog(pub u32, pub u32, pub Log, pub u32, pub u32, pub u32);

/// What has become of the other player of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OpponentState {
    /// They are online.
    Here,
    /// They have lost their connection, and may come back.
    Away,
    /// They have given up on the words that are left.
    GaveUp,
    /// The battle is over, and they will play no rematch.
    Left,
}

/// All that players can say to each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs)]
pub enum Emote {
    Hello,
    WellPlayed,
    Wow,
    Oops,
    Again,
}

/// How one word of a room's round fared.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Recap {
    /// The word.
    pub card: Card,
    /// How many players answered it.
    pub answers: u32,
    /// How many of them were wrong.
    pub misses: u32,
    /// This socket's answer.
    pub typed: Option<String>,
}

/// Why the server closed a socket. Each value is its close code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    /// Nothing was heard from it, or it did not read what it was sent. It may reconnect.
    Unresponsive = 1001,
    /// It sent too many messages.
    Flooding = 1008,
    /// It sent too large a message.
    Oversized = 1009,
    /// The server is stopping. It may reconnect.
    Restarting = 1012,
    /// The player took over somewhere else.
    Displaced = 4001,
    /// The sign-in or the token has ended.
    SignedOut = 4002,
    /// An admin disconnected the player, or a room's host removed them.
    Removed = 4003,
    /// The room has closed, or there never was one.
    NoRoom = 4004,
}
