//! A hunt's part in challenges between friends.

use api::Failure;
use engine::challenges;
use platform::i18n::T;
use platform::json;
use shared::words::challenge::Challenge;
use yew::Html;

use super::event::HuntEvent;
use super::state::{Hunt, Step};
use crate::NAME;

/// The version of what a challenge's `config` holds.
const RULES: u32 = 1;

/// A friend's challenge, and what they got.
pub struct Received {
    pub challenge: Challenge,
    pub figure: String,
}

impl Received {
    /// The one that was last taken up, unless it is damaged or not for this game.
    fn read() -> Option<Self> {
        let run = challenges::received().read()?;
        let turns = json::to_rust(json::get(&json::get(&run, "config"), "turns"))?;
        let is_ours = json::get(&run, "game") == NAME && json::get(&run, "rules") == RULES;
        let figure = json::get(&run, "figure").as_string().filter(|_| is_ours)?;
        Some(Self { challenge: Challenge::new(turns, &figure)?, figure })
    }
}

impl Hunt {
    pub(super) fn accept_challenge(&mut self) {
        self.received = Received::read();
        self.answer_box.set_shown(false);
        let damaged = Step::Failed(Failure::Local(T::BadChallenge));
        self.set_step(if self.received.is_some() { Step::Ready } else { damaged });
    }

    pub(super) fn challenge_button(&self) -> Option<Html> {
        let send = self.on_click(|| HuntEvent::ChallengeAFriend);
        self.played.as_ref()?.figure().map(|_| challenges::button(send))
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
