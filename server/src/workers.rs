//! Heavy work, kept off the threads that answer requests.

use std::collections::HashSet;
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Runs a few jobs at a time. The rest wait their turn.
#[derive(Clone)]
pub struct Workers(Arc<Semaphore>);

/// A job's turn, for one that holds a lot of memory before or after its heavy part.
pub struct Turn(Arc<OwnedSemaphorePermit>);

impl Workers {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    pub async fn turn(&self) -> Turn {
        Turn(Arc::new(self.0.clone().acquire_owned().await.expect("the semaphore is never closed")))
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        self.turn().await.run(job).await
    }
}

impl Turn {
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        // The job shares the turn, since it carries on even if its caller hangs up.
        let permit = self.0.clone();
        let running = tokio::task::spawn_blocking(move || (job(), permit).0);
        running.await.unwrap_or_else(|error| resume_unwind(error.into_panic()))
    }
}

/// The accounts that have a job waiting or running, each of which may have one.
#[derive(Clone, Default)]
pub struct Queued(Arc<Mutex<HashSet<i64>>>);

/// An account's place among them, until it is dropped.
pub struct Place(Queued, i64);

impl Queued {
    pub fn enter(&self, account: i64) -> Option<Place> {
        let is_new = self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(account);
        is_new.then(|| Place(self.clone(), account))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner).remove(&self.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_account_has_one_place_at_a_time() {
        let queued = Queued::default();
        let places = [1, 1, 2].map(|account| queued.enter(account));
        assert_eq!(places.map(|it| it.is_some()), [true, false, true]);
        assert!(queued.enter(1).is_some());
    }
}
