//! A race: a series of words against the server's clock. A battle is one, and so is a room's round.

use api::Api;
use engine::audio;
use platform::{dom, format};
use shared::api::{Card, Input, Prompt, Question, Way};
use shared::live::protocol::{FromPlayer, ToPlayer};
use shared::run::TICKS_PER_SECOND;
use ui::rows::span;
use yew::Html;

use crate::learner;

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
    /// The word that was answered last.
    pub last: Option<Card>,
}

/// The current question.
#[derive(Clone, PartialEq)]
pub struct Task {
    pub index: u32,
    pub question: Question,
    pub vanishes_at: f64,
}

impl Race {
    /// `list` is the one that the words are from, if there is one.
    pub fn receive(&mut self, message: ToPlayer, api: &'static Api, list: Option<&str>, now: f64) {
        let task = |index, question, show_ms: u32| {
            Some(Task { index, question, vanishes_at: now + f64::from(show_ms) })
        };
        match message {
            ToPlayer::Word { index, text, show_ms } => {
                self.task = task(index, Question::flash(text), show_ms)
            }
            ToPlayer::Clue { index, outline, meaning_zh, meaning_en, picture } => {
                let prompt = Prompt { meaning_zh, meaning_en, picture, ..Prompt::default() };
                let input = Input::Type { outline: Some(outline) };
                self.task = task(index, Question { way: Way::Meaning, prompt, input }, 0)
            }
            ToPlayer::Question { index, question } => self.task = task(index, question, 0),
            ToPlayer::Verdict { correct, card, .. } => {
                audio::play(if correct { "words.right" } else { "words.miss" });
                self.task.iter().for_each(|it| {
                    learner::note_answer(api, &card, it.question.way, correct, list)
                });
                self.marks.push(correct);
                (self.task, self.last) = (None, Some(card));
            }
            _ => {}
        }
    }

    /// Notes that the current word has vanished, so that coming back to it gives no second look.
    /// Returns what to tell the server.
    pub fn dismiss_word(&mut self) -> Option<FromPlayer> {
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
pub fn race_clock(race: &Race) -> Html {
    let seconds = ((race.ends_at - dom::now().max(race.starts_at)) / 1000.0 - 0.001).ceil() as u32;
    let is_long = seconds > 60;
    let shown =
        if is_long { format::clock(seconds * TICKS_PER_SECOND) } else { seconds.to_string() };
    span(if seconds <= HURRY { "clock hurry" } else { "clock" }, shown)
}
