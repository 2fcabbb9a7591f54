//! What goes over the WebSocket: JSON objects, told apart by `type`.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::api::{BattleReport, Card, Notice, RoomSummary};

/// It rises with each release that adds something.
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
    },
    /// A battle is over, and recorded.
    Result(BattleReport),
    /// A battle will never finish, and costs nothing.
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
        players: Vec<Standing>,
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
    },
    /// A room's round is over.
    Recap {
        /// Its words.
        words: Vec<Recap>,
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
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RoundView {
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
    /// Whether this socket has words left to answer.
    pub playing: bool,
    /// Whether each of its answers so far was right.
    pub marks: Vec<bool>,
}

/// One player in a room.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// It stays the same for as long as the room is open.
    pub seat: u32,
    /// As they gave it.
    pub name: String,
    /// Whether they have a socket.
    pub online: bool,
    /// In the latest round. Null for one who was not in it.
    pub rank: Option<u32>,
    /// How many answers were right.
    pub correct: u32,
    /// How many answers there were.
    pub answered: u32,
    /// Up to the last answer. It is the round's whole time for one who did not finish.
    pub time_ms: u32,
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
pub enum Farewell {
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
