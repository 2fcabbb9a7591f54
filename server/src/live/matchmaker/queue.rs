//! Waiting for a battle.

use shared::api::SchoolLevel;
use shared::live::protocol::ToPlayer;
use shared::live::{BANDS, WORDS, Wish};
use shared::message::{Code, Message};
use shared::words::Difficulty;

use super::events::Event;
use super::state::MatchmakerTask;
use crate::store::{DealtCard, Draw, StoreError};

/// Words are drawn again after this long, so that a deleted word soon stops appearing.
const DRAWN_WORDS_TTL_MS: u64 = 1000;
/// Battles that start together each take their words from one draw of this many.
const WORDS_PER_DRAW: usize = 200;
/// The level of a battle's words: mostly junior-school ones, and some primary.
const LEVEL: SchoolLevel = SchoolLevel::Junior;

impl MatchmakerTask {
    pub(super) fn pair_players(&mut self, now: u64) {
        self.drawn_words.take_if(|(_, since)| now > *since + DRAWN_WORDS_TTL_MS);
        if !self.is_paused && self.queue.players().next().is_some() {
            match self.drawn_words {
                Some(_) => {
                    self.queue.pair(now).into_iter().for_each(|pairing| self.start_battle(pairing))
                }
                None if std::mem::replace(&mut self.is_fetching, true) => {}
                None => self.fetch_words(),
            }
        }
        self.queue.newly_alone(now).into_iter().for_each(|id| self.send_waiting(id));
    }

    pub(super) fn enqueue(&mut self, id: i64, wish: Wish) {
        if self.queue.wish(id) != Some(wish) {
            self.leave_queue(id);
            self.queue.join(id, self.players[&id].profile.level, wish, self.now());
            if let Wish::Player(other) = wish {
                self.send(other, ToPlayer::Rematch { offered: true });
            }
        }
        self.send_waiting(id);
    }

    pub(super) fn leave_queue(&mut self, id: i64) {
        if let Some(Wish::Player(other)) = self.queue.leave(id) {
            self.send(other, ToPlayer::Rematch { offered: false });
        }
    }

    pub(super) fn reject(&mut self, id: i64, reason: &Message) {
        self.leave_queue(id);
        self.send(id, ToPlayer::Error(reason.into()));
        self.send(id, ToPlayer::Idle);
    }

    pub(super) fn send_waiting(&self, id: i64) {
        self.send(id, ToPlayer::Waiting { alone: self.queue.is_alone(id), paused: self.is_paused });
    }

    fn fetch_words(&self) {
        let store = self.store.clone();
        self.spawn(async move {
            let draw =
                Draw { bands: BANDS, ..Draw::new(Difficulty::new(1, LEVEL), WORDS_PER_DRAW) };
            Some(Event::Words(match store.random_cards(draw).await {
                Ok(words) => Ok(words),
                Err(StoreError::Refused(reason)) => Err(reason),
                Err(_) => Err(Code::DatabaseUnavailable.into()),
            }))
        });
    }

    pub(super) fn store_words(&mut self, words: Result<Vec<DealtCard>, Message>) {
        self.is_fetching = false;
        if std::mem::take(&mut self.is_fetch_stale) {
            return;
        }
        match words {
            Ok(mut words) => {
                // A draw fills up with words of other lengths. A battle uses those only if the bank
                // is tiny.
                let fitting = words
                    .iter()
                    .filter(|it| BANDS.contains(&(it.card.word.chars().count() as u8)))
                    .count();
                words.truncate(fitting.max(WORDS));
                self.drawn_words = Some((words, self.now()));
            }
            Err(reason) => self
                .queue
                .players()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|it| self.reject(it, &reason)),
        }
    }
}
