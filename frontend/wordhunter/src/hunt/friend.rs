//! A hunt's part in challenges between friends.

use api::Failure;
use engine::challenges;
use platform::i18n::T;
use platform::json;
use yew::Html;

use super::event::HuntEvent;
use super::received::{RULES, Received};
use super::state::{Hunt, Step};
use crate::NAME;

impl Hunt {
    pub(super) fn accept_challenge(&mut self) {
        self.received = Received::read();
        self.answer_box.set_shown(false);
        let damaged = Step::Failed(Failure::Local(T::BadChallenge));
        self.set_step(if self.received.is_some() { Step::Ready } else { damaged });
    }

    pub(super) fn challenge_button(&self) -> Option<Html> {
        let send = self.on_click(|| HuntEvent::ChallengeAFriend);
        self.played.as_ref()?.figure().map(|_| challenges::button(self.received.is_some(), send))
    }

    pub(super) fn challenge_a_friend(&self) {
        let Some((played, figure)) = self.played.as_ref().and_then(|it| Some((it, it.figure()?)))
        else {
            return;
        };
        let config = json::object(&[("turns", json::from_rust(&played.turns()))]);
        let run = [("game", NAME.into()), ("rules", RULES.into()), ("config", config)];
        challenges::send(&json::object(&run), T::Score, &figure);
    }
}
