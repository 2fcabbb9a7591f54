//! Heavy work, kept off the threads that answer requests.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, ThreadPriorityValue};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

/// From 0 to 99, where 50 is usual. A worker gives way to a match at once, and yet gets a share of a busy machine.
const PRIORITY: u8 = 25;
/// Longer than a password hash, whose memory the next one can use.
const LONG_JOB: Duration = Duration::from_millis(100);

/// Runs a few jobs at a time, and the rest wait their turn. It has threads of its own, since the allocator keeps
/// memory for each thread that has ever needed it.
#[derive(Clone)]
pub struct Workers {
    free: Arc<Semaphore>,
    threads: Arc<ThreadPool>,
}

/// A reserved worker. Hold it across several jobs, or while a job's data takes a lot of memory.
pub struct Worker {
    permit: Arc<OwnedSemaphorePermit>,
    threads: Arc<ThreadPool>,
}

impl Workers {
    pub fn new(at_once: usize) -> Self {
        let give_way = |_| {
            let priority =
                ThreadPriorityValue::try_from(PRIORITY).map(ThreadPriority::Crossplatform);
            // Where the system refuses, the work is done at the usual priority.
            let _ = priority.map(ThreadPriority::set_for_current);
        };
        let threads =
            ThreadPoolBuilder::new().num_threads(at_once).thread_name(|_| "worker".into());
        let threads =
            threads.start_handler(give_way).build().expect("the system can start a thread");
        Self { free: Arc::new(Semaphore::new(at_once)), threads: threads.into() }
    }

    pub async fn acquire(&self) -> Worker {
        let permit =
            self.free.clone().acquire_owned().await.expect("the semaphore is never closed");
        Worker { permit: permit.into(), threads: self.threads.clone() }
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        self.acquire().await.run(job).await
    }
}

impl Worker {
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        // The job holds the permit too, since it keeps running if its caller disconnects.
        let (permit, (reply, outcome)) = (self.permit.clone(), oneshot::channel());
        self.threads.spawn(move || {
            let (began, outcome) = (Instant::now(), catch_unwind(AssertUnwindSafe(job)));
            // A thread that is idle never gives back the memory that it has finished with.
            if began.elapsed() > LONG_JOB {
                mimalloc::collect(true);
            }
            drop((reply.send(outcome), permit));
        });
        outcome.await.expect("every job replies").unwrap_or_else(|panic| resume_unwind(panic))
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

    #[tokio::test]
    #[cfg(target_os = "linux")]
    async fn a_worker_runs_at_a_lower_priority_than_the_threads_that_answer() {
        let niceness = || {
            let status = std::fs::read_to_string("/proc/thread-self/stat").unwrap();
            status
                .rsplit_once(')')
                .unwrap()
                .1
                .split_whitespace()
                .nth(16)
                .unwrap()
                .parse::<i32>()
                .unwrap()
        };
        assert!(Workers::new(1).run(niceness).await >= 5);
    }

    #[test]
    fn an_account_has_one_slot_at_a_time() {
        let busy = BusyAccounts::default();
        let slots = [1, 1, 2].map(|account| busy.try_acquire(account));
        assert_eq!(slots.map(|it| it.is_some()), [true, false, true]);
        assert!(busy.try_acquire(1).is_some());
    }
}
