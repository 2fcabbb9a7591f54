//! A row of words against the server's clock, which a battle and a room's round both are.

use shared::api::Card;
use shared::live::protocol::{FromPlayer, ToPlayer};
use shared::run::TICKS_PER_SECOND;
use yew::Html;

use crate::engine::{audio, dom};
use crate::format;
use crate::ui::rows::span;

/// The clock stands out with this many seconds left.
const HURRY: u32 = 10;

/// Times are by the page's clock.
#[derive(Clone, Default, PartialEq)]
pub struct Race {
    pub size: u32,
    pub starts_at: f64,
    pub ends_at: f64,
    pub look_ms: f64,
    pub task: Option<Task>,
    /// Whether each answer so far was right.
    pub marks: Vec<bool>,
    /// The word before.
    pub last: Option<Card>,
}

/// The word in hand. If it has a meaning, that is the question, and only its outline is known.
#[derive(Clone, PartialEq)]
pub struct Task {
    pub index: u32,
    pub card: Card,
    pub vanishes_at: f64,
}

impl Race {
    pub fn hear(&mut self, message: ToPlayer, now: f64) {
        let task = |index, word, [meaning_zh, meaning_en]: [_; 2], show_ms: u32| {
            let card = Card { word, phonetic: None, meaning_zh, meaning_en };
            Some(Task { index, card, vanishes_at: now + f64::from(show_ms) })
        };
        match message {
            ToPlayer::Word { index, text, show_ms } => {
                self.task = task(index, text, [None, None], show_ms)
            }
            ToPlayer::Clue { index, outline, meaning_zh, meaning_en } => {
                self.task = task(index, outline, [meaning_zh, meaning_en], 0)
            }
            ToPlayer::Verdict { correct, card, .. } => {
                audio::play(if correct { "words.right" } else { "words.miss" });
                self.marks.push(correct);
                (self.task, self.last) = (None, Some(card));
            }
            _ => {}
        }
    }

    /// Notes that the word in hand has vanished, so that coming back to it gives no second look.
    /// Returns what to tell the server.
    pub fn dismiss(&mut self) -> Option<FromPlayer> {
        let task = self.task.as_mut()?;
        task.vanishes_at = 0.0;
        Some(FromPlayer::Dismiss { index: task.index })
    }

    /// Whether it has started, and the whole seconds until it does or else until it ends.
    pub fn clock(&self, now: f64) -> (bool, u32) {
        let has_started = now >= self.starts_at;
        let until = if has_started { self.ends_at } else { self.starts_at };
        (has_started, ((until - now) / 1000.0).ceil() as u32)
    }
}

/// The time that is left, which stands out towards the end.
pub fn clock(race: &Race) -> Html {
    let seconds = ((race.ends_at - dom::now().max(race.starts_at)) / 1000.0 - 0.001).ceil() as u32;
    let is_long = seconds > 60;
    let shown =
        if is_long { format::clock(seconds * TICKS_PER_SECOND) } else { seconds.to_string() };
    span(if seconds <= HURRY { "clock hurry" } else { "clock" }, shown)
}
