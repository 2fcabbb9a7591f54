//! Everything that can happen to a hunt.

use api::ApiResult;
use shared::api::{Attempt, Verdict};

pub enum HuntEvent {
    /// Ask the server for a round's first word.
    Begin,
    /// Ask it for the round that was under way.
    Resume,
    /// Take up a friend's challenge.
    Accept,
    /// Enter, or the main button, was pressed.
    Submit,
    BoardTapped,
    /// A choice or a tile was pressed, by its index.
    Pick(usize),
    /// Put back the last tile.
    Unpick,
    /// A key was pressed while the answer box is away.
    Key(String),
    /// Nothing could say the word.
    SoundFailed,
    GiveUp,
    Escape,
    WindowBlurred,
    VisibilityChanged,
    /// A letter is about to enter the answer box. The answer is whether it may.
    BeforeLetter,
    /// The answer box has changed. With the part that an input method is still composing.
    Typed(String),
    CompositionEnded,
    Frame(f64),
    Resized,
    /// The reply to a request for an attempt. `expects_ranked` if the server was to pick the stage.
    AttemptReply {
        request_id: f64,
        expects_ranked: bool,
        reply: ApiResult<Box<Attempt>>,
    },
    AnswerReply {
        request_id: f64,
        reply: ApiResult<Box<Verdict>>,
    },
    /// The player has come to a race, which may be a new one with the last still on the board.
    RaceEntered,
    /// The server has said something about the race, or about the wait for one.
    RaceChanged,
    CheckRaceClock,
    ChallengeAFriend,
    /// End the hunt, and go back to the page that it started from.
    Stop,
    /// End the hunt, and go to the lists.
    ChooseAnotherList,
    /// Stop waiting for an opponent, and battle the bot.
    PlayBot,
}

/// Where a hunt's events are sent.
pub trait EventSink {
    /// Handles an event at once, or straight after the one that is being handled. Returns the
    /// answer to [`HuntEvent::BeforeLetter`].
    fn send(&'static self, event: HuntEvent) -> bool;
}
