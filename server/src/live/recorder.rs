//! The one task that stores finished matches. Those that end together share a commit.

use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use crate::clock;
use crate::store::{NewMatch, Recorded, RecordedBattle, Store};

/// The most jobs that share one commit.
const BATCH_SIZE: usize = 100;
const MAX_TRIES: u32 = 5;
/// A room's round that could not be stored is tried again this often, for an hour.
const RETRY_EVERY: Duration = Duration::from_secs(60);
const RETRIES: u32 = 60;
/// Past this many waiting jobs, a match waits its turn, and any other job is dropped.
const MAX_BACKLOG: usize = 50_000;

enum Job {
    /// A match that could not be stored is handed back.
    Record(Box<NewMatch>, oneshot::Sender<Result<Recorded, Box<NewMatch>>>),
    Seen(i64, String),
    FindUnseen(i64, oneshot::Sender<RecordedBattle>),
}

/// Jobs are done in order, so a result that was seen is never found as unseen.
#[derive(Clone)]
pub struct Recorder(mpsc::Sender<Job>);

impl Recorder {
    pub fn start(store: Store) -> Self {
        let (jobs, mut inbox) = mpsc::channel(MAX_BACKLOG);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while inbox.recv_many(&mut batch, BATCH_SIZE).await > 0 {
                run_batch(&store, std::mem::take(&mut batch)).await;
            }
        });
        Self(jobs)
    }

    /// Returns once the match is on disk. `None` if it could not be stored for now. A battle is then void.
    pub async fn record(&self, finished: Box<NewMatch>) -> Option<Recorded> {
        match self.try_record(finished).await? {
            Ok(recorded) => return Some(recorded),
            Err(finished) if finished.is_battle => {}
            Err(finished) => drop(tokio::spawn(self.clone().keep_trying(finished))),
        }
        None
    }

    async fn keep_trying(self, mut finished: Box<NewMatch>) {
        for _ in 0..RETRIES {
            clock::sleep(RETRY_EVERY).await;
            let Some(Err(again)) = self.try_record(finished).await else { return };
            finished = again;
        }
    }

    async fn try_record(&self, finished: Box<NewMatch>) -> Option<Result<Recorded, Box<NewMatch>>> {
        let (reply, recorded) = oneshot::channel();
        self.0.send(Job::Record(finished, reply)).await.ok()?;
        recorded.await.ok()
    }

    /// Notes that a battle's result has reached a player.
    pub fn note_seen(&self, player: i64, battle: String) {
        let _ = self.0.try_send(Job::Seen(player, battle));
    }

    /// Looks for the result of a battle that a player has missed.
    pub fn find_unseen(&self, player: i64) -> oneshot::Receiver<RecordedBattle> {
        let (reply, found) = oneshot::channel();
        let _ = self.0.try_send(Job::FindUnseen(player, reply));
        found
    }
}

async fn run_batch(store: &Store, batch: Vec<Job>) {
    let (mut matches, mut replies, mut seen, mut arrivals) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for job in batch {
        match job {
            Job::Record(finished, reply) => {
                matches.push(*finished);
                replies.push(reply);
            }
            Job::Seen(player, battle) => seen.push((player, battle)),
            Job::FindUnseen(player, reply) => arrivals.push((player, reply)),
        }
    }
    if !matches.is_empty() || !seen.is_empty() {
        let mut recorded = record(store, &matches, &seen).await.into_iter();
        for (reply, finished) in replies.into_iter().zip(matches) {
            let _ = reply.send(recorded.next().ok_or_else(|| finished.into()));
        }
    }
    for (player, reply) in arrivals {
        if let Ok(Some(report)) = store.unseen_battle(player).await {
            let _ = reply.send(report);
        }
    }
}

/// Gives nothing if every try fails.
async fn record(store: &Store, matches: &[NewMatch], seen: &[(i64, String)]) -> Vec<Recorded> {
    for _ in 0..MAX_TRIES {
        match store.record_matches(matches, seen).await {
            Ok(recorded) => return recorded,
            Err(cause) => tracing::error!(%cause, "matches could not be recorded"),
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    Vec::new()
}
