//! Heavy work, kept off the threads that answer requests.

use std::panic::resume_unwind;
use std::sync::Arc;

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
