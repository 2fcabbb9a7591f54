//! The hub's work with the database, done beside it so that no answer waits for a disk.

use std::time::Duration;

use shared::api::Card;
use shared::live::BANDS;
use shared::message::Code;
use shared::words::Difficulty;
use tokio::sync::{Semaphore, mpsc};

use super::Event;
use crate::store::{Draw, Finished, Store, StoreError};

/// Battles that start together each take their words from one draw of this many.
const SUPPLY: usize = 200;
/// Mostly common words, and some others.
const DIFFICULTY: u32 = 10;
/// The most jobs that share one commit.
const BATCH: usize = 100;
const TRIES: u32 = 5;
/// Past this many waiting jobs, only battles are taken, of which each player has one at most.
const BACKLOG: usize = 50_000;

pub enum Job {
    Record(Box<Finished>),
    Seen(i64, String),
    /// Looks for a result that a player who has just connected has missed.
    FindUnseen(i64),
}

pub struct Clerk {
    store: Store,
    events: mpsc::Sender<Event>,
    jobs: mpsc::Sender<Job>,
}

impl Clerk {
    pub fn start(store: Store, events: mpsc::Sender<Event>) -> Self {
        let (jobs, mut inbox) = mpsc::channel(Semaphore::MAX_PERMITS);
        let clerk = Self { store: store.clone(), events: events.clone(), jobs };
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while inbox.recv_many(&mut batch, BATCH).await > 0 {
                work(&store, &events, std::mem::take(&mut batch)).await;
            }
        });
        clerk
    }

    /// Jobs are done in order, so a result that was seen is never found as unseen.
    pub fn assign(&self, job: Job) {
        let waiting = self.jobs.max_capacity() - self.jobs.capacity();
        if waiting < BACKLOG || matches!(job, Job::Record(_)) {
            let _ = self.jobs.try_send(job);
        }
    }

    /// Answers with [`Event::Words`].
    pub fn fetch_words(&self) {
        let (store, events) = (self.store.clone(), self.events.clone());
        tokio::spawn(async move {
            let draw = Draw { bands: BANDS, ..Draw::new(Difficulty::new(DIFFICULTY), SUPPLY) };
            let words = match store.random_words(draw).await {
                // They may have been deleted since they were drawn.
                Ok(words) if words.is_empty() => Err(Code::BankEmpty.into()),
                Ok(words) => Ok(words.into_iter().map(Card::from).collect()),
                Err(StoreError::Refused(reason)) => Err(reason),
                Err(_) => Err(Code::DatabaseUnavailable.into()),
            };
            let _ = events.send(Event::Words(words)).await;
        });
    }
}

async fn work(store: &Store, events: &mpsc::Sender<Event>, batch: Vec<Job>) {
    let (mut battles, mut seen, mut arrivals) = (Vec::new(), Vec::new(), Vec::new());
    for job in batch {
        match job {
            Job::Record(battle) => battles.push(*battle),
            Job::Seen(player, battle) => seen.push((player, battle)),
            Job::FindUnseen(player) => arrivals.push(player),
        }
    }
    if !battles.is_empty() || !seen.is_empty() {
        let mut reports = Vec::new();
        for _ in 0..TRIES {
            match store.record_battles(&battles, &seen).await {
                Ok(recorded) => {
                    reports = recorded;
                    break;
                }
                Err(cause) => tracing::error!(%cause, "battles could not be recorded"),
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
        let players = battles.iter().flat_map(|it| it.players).flatten().collect();
        let _ = events.send(Event::Recorded { players, reports }).await;
    }
    for player in arrivals {
        if let Ok(Some(report)) = store.unseen_battle(player).await {
            let _ = events.send(Event::Unseen { player, report }).await;
        }
    }
}
