//! From one step of a hunt to the next.

use shared::api::{Answer, Attempt, NewAttempt, Verdict};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::{Hunt, NAME, Prompt, Step, progress, speech, stop, with};
use crate::client::{self, Failure, Outcome, session};
use crate::engine::refresh::refresh;
use crate::engine::{audio, dom, json};
use crate::i18n::T;

/// A press this soon after a word or a verdict has come up was meant for what was there before.
const SETTLE_MS: f64 = 250.0;
/// A correction takes longer to notice.
const MISS_SETTLE_MS: f64 = 600.0;

impl Hunt {
    pub(super) fn go(&mut self, step: Step) {
        (self.step, self.step_at, self.hitch) = (step, dom::now(), None);
        self.changed();
    }

    pub(super) fn changed(&mut self) {
        let has_music =
            !self.is_paused && self.prompt != Prompt::Ear && !matches!(self.step, Step::Failed(_));
        audio::set_music(has_music.then_some(NAME));
        self.repaint();
        refresh();
    }

    /// What Enter, or the main button, does.
    pub(super) fn advance(&mut self) {
        let is_miss = matches!(&self.step, Step::Judged(verdict, _) if !verdict.correct);
        let is_too_soon =
            dom::now() - self.step_at < if is_miss { MISS_SETTLE_MS } else { SETTLE_MS };
        match self.step.clone() {
            _ if self.is_paused => self.pause(false),
            Step::Showing | Step::Judged(..) if is_too_soon => self.step_at = dom::now(),
            Step::Starting | Step::Checking => {}
            Step::Showing => self.hide_word(),
            Step::Typing if self.typing.text().trim().is_empty() => {}
            Step::Typing => self.answer(),
            Step::Judged(verdict, _) if verdict.attempt.card.is_some() => {
                self.present(verdict.attempt)
            }
            Step::Judged(verdict, _) if self.is_all_done(&verdict.attempt) => {
                spawn_local(async { stop() })
            }
            Step::Judged(..) | Step::Failed(_) => self.begin_attempt(),
        }
    }

    /// Whether a review has nothing left, not even a word just missed.
    pub(super) fn is_all_done(&self, attempt: &Attempt) -> bool {
        self.goal.review && attempt.left == 0 && attempt.correct == attempt.size
    }

    pub(super) fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused && self.bout.is_none();
        self.changed();
    }

    pub(super) fn begin_attempt(&mut self) {
        let has_failed = matches!(self.step, Step::Failed(_));
        // A player stays one until told otherwise, even if the page has heard of a sign-out.
        let was_ranked = !has_failed && self.attempt.as_ref().is_some_and(|it| it.ranked);
        self.go(Step::Starting);
        let (goal, request) = (self.goal.clone(), self.new_request());
        spawn_local(async move {
            // The stage to ask for depends on who is here.
            if has_failed || session::visit().is_none_or(|it| it.is_err()) {
                session::load().await;
            }
            let is_unranked_stage = goal.list.is_none()
                && !goal.review
                && !was_ranked
                && progress::ranked_player().is_none();
            let stage =
                is_unranked_stage.then(|| goal.stage.unwrap_or(progress::stages_passed() + 1));
            let reply = post("attempts", json::from_rust(&NewAttempt { stage, ..goal })).await;
            deliver(request, |hunt| match reply.and_then(client::decode) {
                // The server takes a player whose sign-in has ended for a guest.
                Ok(Attempt { stage: Some(_), ranked: false, .. }) if stage.is_none() => {
                    session::set_user(None);
                    hunt.go(Step::Failed(Failure::Local(T::SignedOutMeanwhile)));
                }
                Ok(attempt) => hunt.present(attempt),
                Err(failure) => hunt.go(Step::Failed(failure)),
            });
        });
    }

    fn present(&mut self, attempt: Attempt) {
        if self.goal.previous.replace(attempt.id.clone()).as_ref() != Some(&attempt.id) {
            self.missed.clear();
        }
        self.look_ms = attempt.look_ms.into();
        let was_shown = progress::has_just_vanished(&attempt);
        (self.card, self.attempt, self.shown_ms) = (attempt.card.clone(), Some(attempt), 0.0);
        self.typing.clear();
        match self.prompt() {
            Prompt::Ear => speech::say(self.word()),
            _ => audio::play("words.show"),
        }
        self.is_paused |= gloo::utils::document().hidden();
        self.go(if self.prompt() == Prompt::Flash && !was_shown {
            Step::Showing
        } else {
            Step::Typing
        });
    }

    pub(super) fn hide_word(&mut self) {
        self.attempt.iter().for_each(progress::note_vanished);
        self.bout.iter().for_each(|bout| bout.arena.dismiss());
        self.board.raise_dust();
        audio::play("words.vanish");
        let has_lost_letters = self.hitch.is_some();
        self.go(Step::Typing);
        self.hitch = has_lost_letters.then_some(Failure::Local(T::FromTheStart));
    }

    pub(super) fn give_up(&mut self) {
        if self.step == Step::Typing {
            self.typing.clear();
            self.answer();
        }
    }

    fn answer(&mut self) {
        if self.typing.is_in_chinese(self.word()) {
            self.typing.clear();
            self.hitch = Some(Failure::Local(T::SwitchKeyboard));
            return self.changed();
        }
        let Some(attempt) = &self.attempt else { return self.answer_in_race() };
        let path = format!("attempts/{}/answers", attempt.id);
        let answer = json::from_rust(&Answer { index: attempt.answered, text: self.typing.text() });
        self.go(Step::Checking);
        let request = self.new_request();
        spawn_local(async move {
            let reply = post(&path, answer).await;
            deliver(request, |hunt| match reply.and_then(client::decode) {
                Ok(verdict) => hunt.judge(verdict),
                Err(failure)
                    if ["attempt_not_found", "wrong_index", "sign_in_needed"]
                        .contains(&failure.code()) =>
                {
                    hunt.go(Step::Failed(failure));
                }
                // What was typed stays, and sending it again is safe.
                Err(failure) => {
                    hunt.go(Step::Typing);
                    hunt.hitch = Some(failure);
                }
            });
        });
    }

    fn judge(&mut self, verdict: Verdict) {
        let (attempt, level) = (&verdict.attempt, verdict.user.as_ref().map(|it| it.level));
        let new_level =
            level.filter(|&level| session::user().is_some_and(|before| level > before.level));
        let is_cleared = attempt.correct == attempt.size;
        if let Some(stage) = attempt.stage.filter(|_| is_cleared && !attempt.ranked) {
            progress::pass(stage);
            self.goal.stage = Some(stage + 1);
        }
        match (new_level, is_cleared, verdict.correct) {
            (Some(_), ..) => audio::play("words.levelUp"),
            (_, true, _) => audio::play("words.pass"),
            // Each right word of a stage rings a little higher.
            (.., true) => audio::play_at("words.right", 1.0 + 0.06 * attempt.correct.min(9) as f32),
            _ => audio::play("words.miss"),
        }
        self.board
            .cheer([verdict.correct, is_cleared, new_level.is_some()].map(u32::from).iter().sum());
        if !verdict.correct {
            self.missed.push((attempt.answered - 1, self.word().into()));
        }
        self.words_right += u32::from(verdict.correct);
        self.attempt = Some(attempt.clone());
        self.typing.clear();
        session::set_user(verdict.user.clone());
        self.go(Step::Judged(verdict.into(), new_level));
    }

    fn new_request(&mut self) -> f64 {
        self.request = js_sys::Math::random();
        self.request
    }
}

async fn post(path: &str, body: JsValue) -> Outcome<JsValue> {
    client::send_promptly("POST", path, client::to_text(&body)).await
}

/// Hands a reply to the hunt, unless that has ended or moved on.
fn deliver(request: f64, receive: impl FnOnce(&mut Hunt)) {
    with(|hunt| (hunt.request == request).then(|| receive(hunt)));
}
