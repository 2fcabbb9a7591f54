//! From one step of a hunt to the next.

use api::{Api, ApiResult, Failure};
use engine::audio;
use js_sys::{Array, Promise};
use platform::i18n::{T, WordStrings};
use platform::{dom, settings};
use shared::api::{Answer, Attempt, Hearing, Input, NewAttempt, Question, Verdict, Way};
use shared::live::protocol::FromPlayer;
use shared::words::challenge::Played;
use shared::words::lesson::next_unit;
use ui::speech;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::event::HuntEvent;
use super::picking::decompose;
use super::state::{Hunt, RaceOnBoard, Step};
use crate::learner::{self, open_round};
use crate::progress;

/// A letter typed this shortly before the word vanishes makes it vanish at once.
const EARLY_LETTER_MS: f64 = 700.0;
/// A press this soon after a word or a verdict has come up was meant for what was there before.
const SETTLE_MS: f64 = 250.0;
/// A correction takes longer to notice.
const MISS_SETTLE_MS: f64 = 600.0;

/// A round's first question waits this long for its sound, so that they come together.
const FIRST_SOUND_MS: i32 = 1500;

impl Hunt {
    /// What Enter, or the main button, does.
    pub(super) fn advance(&mut self) {
        match self.step.clone() {
            _ if self.is_paused => self.set_paused(false),
            Step::Showing | Step::Judged(..) if self.has_just_changed() => {
                self.step_at = dom::now()
            }
            Step::Starting | Step::Checking => {}
            Step::Ready => self.begin_attempt(false),
            Step::Failed(_) if self.is_challenge_damaged() => _ = self.events.send(HuntEvent::Stop),
            Step::Showing => self.hide_word(),
            Step::Typing if !self.has_answer() => {}
            Step::Typing => self.answer(),
            Step::Judged(verdict, _) if verdict.attempt.card.is_some() => {
                self.present_word(verdict.attempt)
            }
            Step::Judged(verdict, _) if self.is_review_done(&verdict.attempt) => {
                _ = self.events.send(HuntEvent::Stop)
            }
            Step::Failed(_) if self.is_list_gone() => {
                _ = self.events.send(HuntEvent::ChooseAnotherList)
            }
            Step::Judged(verdict, _) => {
                self.goal.unit =
                    verdict.attempt.unit.map(|unit| next_unit(unit, verdict.attempt.left));
                self.begin_attempt(false)
            }
            Step::Failed(_) => {
                self.begin_attempt(open_round::read().is_some_and(|it| it == self.goal))
            }
        }
    }

    /// Whether a press now would have been meant for what was there before.
    pub(super) fn has_just_changed(&self) -> bool {
        let is_miss = matches!(&self.step, Step::Judged(verdict, _) if !verdict.correct);
        dom::now() - self.step_at < if is_miss { MISS_SETTLE_MS } else { SETTLE_MS }
    }

    pub(super) fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused && self.race.is_none();
        self.show_changes();
    }

    /// If it `resumes`, it goes on with the goal's previous round, unless that is over or gone.
    pub(super) fn begin_attempt(&mut self, resumes: bool) {
        // A second try at a challenge leaves its score as it is.
        if let Some(first) = self.received.as_mut().map(|it| it.challenge.begin()) {
            return self.present_word(first);
        }
        let has_failed = matches!(self.step, Step::Failed(_));
        // A ranked hunt asks for a ranked stage again, even if the page has heard of a sign-out.
        let was_ranked = !has_failed && self.attempt.as_ref().is_some_and(|it| it.ranked);
        self.set_step(Step::Starting);
        let (goal, request_id) = (self.goal.clone(), self.new_request_id());
        let Self { api, events, .. } = *self;
        spawn_local(async move {
            // The stage to ask for depends on who is here.
            if has_failed || api.visit().is_none_or(|it| it.is_err()) {
                api.load_session().await;
            }
            let is_unranked_stage =
                goal.way.is_none() && !was_ranked && progress::ranked_player(api).is_none();
            let stage =
                is_unranked_stage.then(|| goal.stage.unwrap_or(progress::stages_passed(api) + 1));
            let reply = match open_attempt(api, goal.previous.as_ref().filter(|_| resumes)).await {
                Some(open) => open,
                None => {
                    learner::start(api, NewAttempt { stage, hearing: hearing(goal.way), ..goal })
                        .await
                }
            };
            if let Ok(Attempt { media, question: Some(question), .. }) = &reply
                && !question.prompt.sounds.is_empty()
            {
                let patience = Promise::new(&mut |resolve, _| {
                    let _ = gloo::utils::window()
                        .set_timeout_with_callback_and_timeout_and_arguments_0(
                            &resolve,
                            FIRST_SOUND_MS,
                        );
                });
                let _ = JsFuture::from(Promise::race(&Array::of2(
                    &speech::fetch_ahead(media),
                    &patience,
                )))
                .await;
            }
            let reply = reply.map(Box::new);
            events.send(HuntEvent::AttemptReply {
                request_id,
                expects_ranked: stage.is_none(),
                reply,
            });
        });
    }

    pub(super) fn receive_attempt(&mut self, expects_ranked: bool, reply: ApiResult<Attempt>) {
        match reply {
            // The server takes a player whose sign-in has ended for a guest.
            Ok(Attempt { stage: Some(_), ranked: false, .. }) if expects_ranked => {
                self.api.set_user(None);
                self.set_step(Step::Failed(Failure::Local(T::SignedOutMeanwhile)));
            }
            Ok(attempt) => {
                self.goal.previous = Some(attempt.id.clone());
                // A run of stages is one game, and each round of practice another.
                if attempt.stage.is_none() {
                    self.played = (attempt.answered == 0).then(Played::default);
                    open_round::keep(&self.goal);
                    learner::note_place(self.api, &self.goal, &attempt);
                }
                self.present_word(attempt)
            }
            Err(failure) => self.set_step(Step::Failed(failure)),
        }
    }

    fn present_word(&mut self, attempt: Attempt) {
        let was_shown = progress::has_just_vanished(&attempt);
        (self.look_ms, self.shown_ms, self.card) =
            (attempt.look_ms.into(), 0.0, attempt.card.clone());
        self.is_paused |= gloo::utils::document().hidden();
        self.ask(attempt.question.clone());
        let _ = speech::fetch_ahead(&attempt.media);
        self.attempt = Some(attempt);
        self.set_step(if self.way() == Way::Flash && !was_shown {
            Step::Showing
        } else {
            Step::Typing
        });
    }

    /// Clears the last answer away, and says the word if this question gives it or its sound.
    pub(super) fn ask(&mut self, question: Option<Question>) {
        (self.question, self.picked, self.is_silent) = (question, Vec::new(), false);
        self.answer_box.clear();
        self.answer_box.set_shown(matches!(self.input(), Input::Type { .. }));
        // A class that races does not hear forty phones, unless its host has chosen that.
        if self.is_by_ear() || (self.shows_word() && self.race.is_none()) {
            let events = self.events;
            self.speech().say_or(|| _ = events.send(HuntEvent::SoundFailed));
        } else if self.race.is_none() {
            speech::stop();
            audio::play("words.show");
        }
    }

    pub(super) fn hide_word(&mut self) {
        self.attempt.iter().for_each(progress::note_vanished);
        self.race.iter().for_each(|race| self.live.dismiss_word(race.kind));
        self.board.raise_dust();
        audio::play("words.vanish");
        let has_lost_letters = self.warning.is_some();
        self.set_step(Step::Typing);
        self.warning = has_lost_letters.then_some(Failure::Local(T::FromTheStart));
    }

    /// Returns whether a letter may be typed now. None may while the word shows.
    pub(super) fn accept_letter(&mut self) -> bool {
        if self.step == Step::Showing && !self.is_paused && self.warning.is_none() {
            if self.look_ms - self.shown_ms < EARLY_LETTER_MS {
                self.hide_word();
            } else {
                self.warning = Some(Failure::Local(T::NotYet));
                self.show_changes();
            }
        }
        self.step == Step::Typing && !self.is_paused
    }

    /// A composition cannot be refused beforehand, so what comes too early is wiped afterwards.
    pub(super) fn typed(&mut self, composing: String) {
        self.answer_box.composing = composing;
        match self.step {
            Step::Typing | Step::Checking => self.repaint(),
            _ => self.answer_box.clear(),
        }
    }

    pub(super) fn give_up(&mut self) {
        if self.step == Step::Typing {
            self.answer_box.clear();
            self.picked.clear();
            self.answer();
        }
    }

    pub(super) fn answer(&mut self) {
        let outline =
            if let Input::Type { outline } = self.input() { outline.as_deref() } else { None };
        if self.answer_box.is_in_chinese(Some(self.word()).filter(|it| !it.is_empty()).or(outline))
        {
            self.answer_box.clear();
            self.warning = Some(Failure::Local(T::SwitchKeyboard));
            return self.show_changes();
        }
        let Some(attempt) = &self.attempt else { return self.answer_in_race() };
        let path = format!("attempts/{}/answers", attempt.id);
        let answer = Answer { index: attempt.answered, text: self.answer_so_far() };
        if let Some(received) = &mut self.received {
            // The box takes nothing too long, so only Chinese can be refused.
            let verdict = received.challenge.answer(answer, decompose);
            return self.receive_verdict(verdict.map_err(|_| Failure::Local(T::SwitchKeyboard)));
        }
        self.set_step(Step::Checking);
        let request_id = self.new_request_id();
        let Self { api, events, .. } = *self;
        spawn_local(async move {
            let reply = api.send_promptly("POST", &path, api::body(&answer)).await;
            let reply = reply.and_then(api::decode).map(Box::new);
            events.send(HuntEvent::AnswerReply { request_id, reply });
        });
    }

    fn answer_in_race(&mut self) {
        if let Some(RaceOnBoard { kind, index: Some(index), .. }) = self.race
            && self.live.is_connected(kind)
        {
            self.live.send(kind, &FromPlayer::Answer { index, text: self.answer_so_far() });
            self.set_step(Step::Checking);
        }
    }

    pub(super) fn receive_verdict(&mut self, reply: ApiResult<Verdict>) {
        match reply {
            Ok(verdict) => self.show_verdict(verdict),
            Err(failure)
                if ["attempt_not_found", "wrong_index", "sign_in_needed"]
                    .contains(&failure.code()) =>
            {
                self.set_step(Step::Failed(failure));
            }
            // What was typed stays, and sending it again is safe.
            Err(failure) => {
                self.set_step(Step::Typing);
                self.warning = Some(failure);
            }
        }
    }

    fn show_verdict(&mut self, verdict: Verdict) {
        let (attempt, level) = (&verdict.attempt, verdict.user.as_ref().map(|it| it.level));
        let new_level =
            level.filter(|&level| self.api.user().is_some_and(|before| level > before.level));
        let is_cleared = attempt.correct == attempt.size;
        if let Some(stage) = attempt.stage.filter(|_| is_cleared && !attempt.ranked) {
            progress::pass(self.api, stage);
            self.goal.stage = Some(stage + 1);
        }
        match (new_level, is_cleared, verdict.correct) {
            (Some(_), ..) => audio::play("words.levelUp"),
            (_, true, _) => audio::play("words.pass"),
            // Each right word of a stage rings a little higher.
            (.., true) => audio::play_at("words.right", 1.0 + 0.06 * attempt.correct.min(9) as f32),
            _ => audio::play("words.miss"),
        }
        self.board.throw_confetti(
            [verdict.correct, is_cleared, new_level.is_some()].map(u32::from).iter().sum(),
        );
        if let Some((played, before)) = self.played.as_mut().zip(self.attempt.as_ref()) {
            played.note(before, &verdict);
        }
        // A challenge knows nothing of the account, and a stranger may have written its words.
        if self.received.is_none() {
            self.note_learning(&verdict);
            self.api.set_user(verdict.user.clone());
        }
        let _ = speech::fetch_ahead(&attempt.media);
        if self.way() != Way::Order {
            self.speech().say();
        }
        self.words_right += u32::from(verdict.correct);
        self.attempt = Some(attempt.clone());
        self.answer_box.clear();
        self.set_step(Step::Judged(verdict.into(), new_level));
    }

    fn note_learning(&self, Verdict { attempt, correct, .. }: &Verdict) {
        if let Some(card) = &self.card {
            learner::note_answer(self.api, card, self.way(), *correct, self.goal.list.as_deref());
        }
        if attempt.card.is_none() && attempt.stage.is_none() {
            open_round::forget();
            learner::note_place(self.api, &self.goal, attempt);
        }
    }

    fn new_request_id(&mut self) -> f64 {
        self.request_id = js_sys::Math::random();
        self.request_id
    }
}

/// The round with this id, unless it is over or the server no longer has it.
async fn open_attempt(api: &Api, id: Option<&String>) -> Option<ApiResult<Attempt>> {
    match api
        .send_promptly("GET", &format!("attempts/{}", id?), JsValue::NULL)
        .await
        .and_then(api::decode)
    {
        Ok(Attempt { card: None, .. }) | Err(Failure::Refused(_)) => None,
        open => Some(open),
    }
}

/// A player who asks for words by ear gets them even with the sound off, and a button to turn it on.
fn hearing(way: Option<Way>) -> Hearing {
    match settings::SOUND.is_on() || way == Some(Way::Ear) {
        false => Hearing::Nothing,
        true if speech::has_voice() => Hearing::Everything,
        true => Hearing::Recordings,
    }
}
