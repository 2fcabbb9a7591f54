//! A hunt's state, and drawing it on the board.

use api::{Api, Failure};
use engine::audio;
use engine::frames::{Frames, Resizes};
use engine::meter::Meter;
use gloo::events::EventListener;
use gloo::timers::callback::Interval;
use platform::i18n::T;
use platform::refresh::refresh;
use platform::{dom, json};
use shared::api::{Attempt, Card, Input, NewAttempt, Question, Verdict, Way};
use shared::words::challenge::Played;
use shared::words::spelling::letters;
use ui::speech::Speech;
use wasm_bindgen::JsValue;

use super::answer_box::AnswerBox;
use super::board::Board;
use super::event::EventSink;
use super::received::Received;
use crate::races::{Connections, RaceKind};
use crate::{NAME, learner};

#[derive(Clone, PartialEq)]
pub enum Step {
    /// A challenge waits for a tap, without which a phone neither speaks nor raises its keyboard.
    Ready,
    Starting,
    Showing,
    Typing,
    Checking,
    /// With the level that the player reached, if that is a new one.
    Judged(Box<Verdict>, Option<u32>),
    Failed(Failure),
}

pub struct Hunt {
    pub api: &'static Api,
    pub live: &'static Connections,
    pub events: &'static dyn EventSink,
    /// What to ask the server for next.
    pub goal: NewAttempt,
    pub step: Step,
    /// When the step began, or a press was last too soon for it, by the page's clock.
    pub step_at: f64,
    pub is_paused: bool,
    pub attempt: Option<Attempt>,
    /// The current question, which stays while its verdict shows.
    pub question: Option<Question>,
    /// The word that it is about. A race does not tell.
    pub card: Option<Card>,
    /// The indexes of the tiles that have been taken, in order, or of the choice that was made.
    pub picked: Vec<usize>,
    /// Whether nothing could say the word.
    pub is_silent: bool,
    /// Why the last answer was not judged, or the last letter not taken.
    pub warning: Option<Failure>,
    /// How long the word may show, and how long it has shown.
    pub look_ms: f64,
    pub shown_ms: f64,
    /// What could be sent to a friend. `None` in a round whose first answers were given before a reload.
    pub played: Option<Played>,
    /// A friend's challenge asks the questions, in place of the server.
    pub received: Option<Received>,
    /// A race has this in place of an attempt.
    pub race: Option<RaceOnBoard>,
    pub last_frame: Option<f64>,
    pub ticks: u32,
    pub words_right: u32,
    /// A random id for the awaited reply, so that a reply to an earlier hunt is ignored.
    pub request_id: f64,
    pub board: Board,
    pub answer_box: AnswerBox,
    pub frames: Frames,
    pub resizes: Resizes,
    pub meter: Meter,
    pub _listeners: Vec<EventListener>,
}

/// What a hunt keeps of the race that it shows.
pub struct RaceOnBoard {
    pub kind: RaceKind,
    /// The index of the current word.
    pub index: Option<u32>,
    /// When that word vanishes.
    pub vanishes_at: f64,
    /// As `Race::clock` last gave it.
    pub clock: (bool, u32),
    pub _timer: Interval,
}

impl Step {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Starting => "starting",
            Self::Showing => "showing",
            Self::Typing => "typing",
            Self::Checking => "checking",
            Self::Judged(verdict, _) if verdict.correct => "right",
            Self::Judged(..) => "missed",
            Self::Failed(_) => "failed",
        }
    }
}

impl Hunt {
    fn phase(&self) -> &'static str {
        match &self.step {
            _ if self.is_paused => "paused",
            Step::Judged(verdict, _) if verdict.attempt.card.is_none() => "over",
            _ => "playing",
        }
    }

    pub fn way(&self) -> Way {
        self.question.as_ref().map_or(Way::Flash, |it| it.way)
    }

    pub fn input(&self) -> &Input {
        self.question.as_ref().map_or(&Input::Type { outline: None }, |it| &it.input)
    }

    /// The current word, or nothing if a race has not told it.
    pub fn word(&self) -> &str {
        let prompted = self.question.as_ref().and_then(|it| it.prompt.word.as_ref());
        self.card.as_ref().map(|card| &card.word).or(prompted).map_or("", String::as_str)
    }

    /// Whether the question shows its word all the time.
    pub fn shows_word(&self) -> bool {
        self.way() != Way::Flash
            && self.question.as_ref().is_some_and(|it| it.prompt.word.is_some())
    }

    /// The current word, to be said.
    pub fn speech(&self) -> Speech {
        match (&self.card, &self.question) {
            (Some(card), _) => card.into(),
            (_, Some(Question { prompt, .. })) => {
                Speech { text: prompt.word.clone(), sounds: prompt.sounds.clone() }
            }
            _ => Speech::default(),
        }
    }

    /// Whether the question is the word's sound, with or without a meaning to tell homophones apart.
    pub fn is_by_ear(&self) -> bool {
        let has_no_clue =
            |it: &Question| it.prompt.meaning_zh.is_none() && it.prompt.meaning_en.is_none();
        self.way() == Way::Ear
            || (self.way() == Way::Tiles && self.question.as_ref().is_some_and(has_no_clue))
    }

    /// Adds this hunt to what `window.recess.state()` returns.
    pub fn describe(&self, state: &JsValue) {
        let attempt = self.attempt.as_ref();
        let is_visible = matches!(self.step, Step::Showing | Step::Judged(..)) || self.shows_word();
        let word = Some(self.word()).filter(|it| is_visible && !self.is_paused && !it.is_empty());
        for (key, value) in [
            ("phase", self.phase().into()),
            ("step", self.step.name().into()),
            ("tick", self.ticks.into()),
            ("score", self.words_right.into()),
            ("stage", attempt.and_then(|it| it.stage).map_or(JsValue::NULL, Into::into)),
            ("word", word.map_or(JsValue::NULL, Into::into)),
            ("way", json::from_rust(&self.question.as_ref().map(|it| it.way))),
        ] {
            json::set(state, key, &value);
        }
    }

    pub fn is_challenge_damaged(&self) -> bool {
        self.step == Step::Failed(Failure::Local(T::BadChallenge))
    }

    /// Whether the list has been deleted or withdrawn, so that trying again cannot help.
    pub fn is_list_gone(&self) -> bool {
        matches!(&self.step, Step::Failed(failure) if failure.code().starts_with("list_"))
    }

    /// Whether a round of review, or of mistakes, was the last. After any round of homework, its page says what is left.
    pub fn is_review_done(&self, attempt: &Attempt) -> bool {
        let is_review = self.goal.review || self.goal.mistakes;
        self.goal.homework.is_some()
            || (is_review && !learner::has_more(self.api, &self.goal, attempt))
    }

    /// The number to show on the board before the first word.
    pub fn countdown(&self) -> Option<u32> {
        let (has_started, seconds) = self.race.as_ref()?.clock;
        (!has_started).then_some(seconds)
    }

    pub fn set_step(&mut self, step: Step) {
        (self.step, self.step_at, self.warning) = (step, dom::now(), None);
        self.show_changes();
    }

    /// Updates the music, the board and the page.
    pub fn show_changes(&mut self) {
        // A race cannot be paused, and its music would play on in a phone's background.
        let is_away = self.is_paused || gloo::utils::document().hidden();
        // Music would drown the words that other ways say.
        let is_spoken = self.received.is_some()
            || self.goal.way.is_some_and(|it| it != Way::Flash)
            || self.is_by_ear()
            || self.shows_word();
        let has_music = !is_away && !is_spoken && !matches!(self.step, Step::Failed(_));
        audio::set_music(has_music.then_some(NAME));
        self.repaint();
        refresh();
    }

    /// Draws the step afresh.
    pub fn repaint(&mut self) {
        let (typed, word) = (self.answer_so_far(), self.word().to_owned());
        match &self.step {
            _ if self.is_paused => self.board.wipe(),
            Step::Ready => self.board.show_in_green(&String::from_iter(
                self.received.iter().map(|it| it.figure.replace(' ', "")),
            )),
            Step::Starting | Step::Failed(_) => self
                .board
                .show_in_green(&self.countdown().map(|it| it.to_string()).unwrap_or_default()),
            Step::Showing => self.board.show(&word, self.time_left()),
            Step::Typing | Step::Checking => match self.input() {
                _ if self.way() == Way::Learn => {
                    self.board.show_copied(&word, letters(&typed).chars().count())
                }
                _ if self.shows_word() => self.board.show_copied(&word, 0),
                Input::Choose { .. } => self.board.wipe(),
                Input::Type { outline } | Input::Arrange { outline, .. } => {
                    self.board.show_typed(&typed, outline.as_deref())
                }
            },
            Step::Judged(verdict, _) => {
                let is_choice = matches!(self.input(), Input::Choose { .. });
                let right = if is_choice { &word } else { &verdict.answer };
                match verdict.correct {
                    true => self.board.show_in_green(right),
                    false => self
                        .board
                        .show_correction(right, if is_choice { "" } else { verdict.text.trim() }),
                }
            }
        }
        self.frames.request();
    }

    /// How much longer the word shows, from 1 down to 0.
    pub fn time_left(&self) -> f64 {
        1.0 - self.shown_ms / self.look_ms
    }
}
