//! Waiting for a battle.

use shared::api::Card;
use shared::live::protocol::ToPlayer;
use shared::live::{BANDS, WORDS, Wish};
use shared::message::Message;

use super::Hub;

/// Words are drawn afresh after this long, so that one just deleted or held back is soon gone.
const SUPPLY_KEEPS_MS: u64 = 1000;

impl Hub {
    pub(super) fn make_matches(&mut self, now: u64) {
        self.supply.take_if(|(_, since)| now > *since + SUPPLY_KEEPS_MS);
        if !self.is_paused && self.queue.players().next().is_some() {
            match self.supply {
                Some(_) => {
                    self.queue.pair(now).into_iter().for_each(|pairing| self.start(pairing, now))
                }
                None if std::mem::replace(&mut self.is_fetching, true) => {}
                None => self.clerk.fetch_words(),
            }
        }
        self.queue.newly_alone(now).into_iter().for_each(|id| self.tell_waiting(id));
    }

    pub(super) fn enqueue(&mut self, id: i64, wish: Wish) {
        if self.queue.wish(id) != Some(wish) {
            self.leave_queue(id);
            self.queue.join(id, self.players[&id].profile.level, wish, self.now());
            if let Wish::Player(other) = wish {
                self.send(other, ToPlayer::Rematch { offered: true });
            }
        }
        self.tell_waiting(id);
    }

    pub(super) fn leave_queue(&mut self, id: i64) {
        if let Some(Wish::Player(other)) = self.queue.leave(id) {
            self.send(other, ToPlayer::Rematch { offered: false });
        }
    }

    pub(super) fn turn_away(&mut self, id: i64, reason: &Message) {
        self.leave_queue(id);
        self.send(id, ToPlayer::Error(reason.into()));
        self.send(id, ToPlayer::Idle);
    }

    pub(super) fn tell_waiting(&mut self, id: i64) {
        self.send(id, ToPlayer::Waiting { alone: self.queue.is_alone(id), paused: self.is_paused });
    }

    pub(super) fn restock(&mut self, words: Result<Vec<Card>, Message>) {
        self.is_fetching = false;
        match words {
            Ok(mut words) => {
                // A draw makes up its number from other lengths, which a battle needs only in a tiny bank.
                let fitting = words
                    .iter()
                    .filter(|it| BANDS.contains(&(it.word.chars().count() as u8)))
                    .count();
                words.truncate(fitting.max(WORDS));
                self.supply = Some((words, self.now()));
            }
            Err(reason) => self
                .queue
                .players()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|it| self.turn_away(it, &reason)),
        }
    }
}
