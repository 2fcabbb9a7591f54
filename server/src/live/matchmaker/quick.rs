//! Waiting for a quick match at Blocks or Link. A socket waits for as long as it is open.

use std::collections::HashMap;

use shared::api::RoomGame;
use shared::live::protocol::ToPlayer;
use shared::live::{Matchmaker, Wish};

use crate::live::connection::{CloseReason, Connection};
use crate::live::registry::Registry;
use crate::live::room::Visitor;
use crate::privacy::Person;
use crate::store::StoreError;

/// The queue's levels are this many rating points wide.
const POINTS_A_LEVEL: u32 = 50;

pub struct Seeker {
    pub connection: Connection,
    pub visitor: Visitor,
    pub game: RoomGame,
    pub rating: u32,
}

/// The queues know a seeker by the id of its connection.
pub struct QuickMatch {
    seekers: HashMap<i64, Seeker>,
    queues: HashMap<RoomGame, Matchmaker>,
    registry: Registry,
}

impl QuickMatch {
    pub fn new(registry: Registry) -> Self {
        Self { seekers: HashMap::new(), queues: HashMap::new(), registry }
    }

    pub fn waiting(&self) -> usize {
        self.queues.values().map(|it| it.players().count()).sum()
    }

    /// A person's newer socket takes the place of their older one, so that nobody meets themselves.
    pub fn join(&mut self, seeker: Seeker, now: u64, is_paused: bool) {
        let older = self.seekers.values().find(|it| it.visitor.identity == seeker.visitor.identity);
        if let Some(older) = older.map(|it| it.connection.clone()) {
            older.close(CloseReason::Displaced);
            self.leave(older.id);
        }
        let id = seeker.connection.id as i64;
        self.queues.entry(seeker.game).or_default().join(
            id,
            seeker.rating / POINTS_A_LEVEL,
            Wish::Anyone,
            now,
        );
        seeker.connection.send(ToPlayer::Waiting { alone: false, paused: is_paused });
        self.seekers.insert(id, seeker);
    }

    pub fn leave(&mut self, connection: u64) {
        self.seekers.remove(&(connection as i64));
        self.queues.values_mut().for_each(|it| _ = it.leave(connection as i64));
    }

    pub fn close_all(&mut self) {
        self.queues.clear();
        self.seekers.drain().for_each(|(_, it)| it.connection.close(CloseReason::Restarting));
    }

    pub fn rename(&mut self, person: &Person) {
        let people = self.seekers.values_mut().filter_map(|it| it.visitor.person.as_mut());
        people.filter(|it| it.id == person.id).for_each(|it| it.clone_from(person));
    }

    pub fn send_waiting(&self, paused: bool) {
        for queue in self.queues.values() {
            let waiting = |id| ToPlayer::Waiting { alone: queue.is_alone(id), paused };
            queue.players().for_each(|id| self.seekers[&id].connection.send(waiting(id)));
        }
    }

    pub fn pair(&mut self, now: u64, paused: bool) {
        for (&game, queue) in &mut self.queues {
            for (one, other) in if paused { Vec::new() } else { queue.pair(now) } {
                let pair = [one, other.expect("a seeker never asks for the bot")]
                    .map(|id| &self.seekers[&id]);
                let (visitors, connections) =
                    (pair.map(|it| it.visitor.clone()), pair.map(|it| it.connection.clone()));
                let registry = self.registry.clone();
                tokio::spawn(async move {
                    let message = match registry.open_quick(game, visitors).await {
                        Ok(code) => ToPlayer::Matched { code },
                        Err(StoreError::Refused(reason)) => ToPlayer::Error((&reason).into()),
                        // They join the queue again when they reconnect.
                        Err(_) => {
                            return connections
                                .iter()
                                .for_each(|it| it.close(CloseReason::Restarting));
                        }
                    };
                    connections.iter().for_each(|it| it.send(message.clone()));
                });
            }
            for id in queue.newly_alone(now) {
                self.seekers[&id].connection.send(ToPlayer::Waiting { alone: true, paused });
            }
        }
    }
}
