//! Heavy work, kept off the threads that answer requests.

use std::collections::HashSet;
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Runs a few jobs at a time. The rest wait their turn.
#[derive(Clone)]
pub struct Workers(Arc<Semaphore>);

/// A reserved worker. Hold it across several jobs, or while a job's data takes a lot of memory.
pub struct Worker(Arc<OwnedSemaphorePermit>);

impl Workers {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    pub async fn acquire(&self) -> Worker {
        Worker(Arc::new(
            self.0.clone().acquire_owned().await.expect("the semaphore is never closed"),
        ))
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        self.acquire().await.run(job).await
    }
}

impl Worker {
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        // The job holds the permit too, since it keeps running if its caller disconnects.
        let permit = self.0.clone();
        let running = tokio::task::spawn_blocking(move || (job(), permit).0);
        running.await.unwrap_or_else(|error| resume_unwind(error.into_panic()))
    }
}

/// The accounts that have a job waiting or running. Each may have only one.
#[derive(Clone, Default)]
pub struct BusyAccounts(Arc<Mutex<HashSet<i64>>>);

/// Marks an account as busy until it is dropped.
pub struct AccountSlot(BusyAccounts, i64);

impl BusyAccounts {
    pub fn try_acquire(&self, account: i64) -> Option<AccountSlot> {
        let is_new = self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(account);
        is_new.then(|| AccountSlot(self.clone(), account))
    }
}

impl Drop for AccountSlot {
    fn drop(&mut self) {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner).remove(&self.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_account_has_one_slot_at_a_time() {
        let busy = BusyAccounts::default();
        let slots = [1, 1, 2].map(|account| busy.try_acquire(account));
        assert_eq!(slots.map(|it| it.is_some()), [true, false, true]);
        assert!(busy.try_acquire(1).is_some());
    }
}
