//! Heavy work, kept off the threads that answer requests.

use std::panic::resume_unwind;
use std::sync::Arc;

use tokio::sync::Semaphore;

/// Runs a few jobs at a time. The rest wait their turn.
#[derive(Clone)]
pub struct Workers(Arc<Semaphore>);

impl Workers {
    pub fn new(at_once: usize) -> Self {
        Self(Arc::new(Semaphore::new(at_once)))
    }

    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let permit = self.0.clone().acquire_owned().await.expect("the semaphore is never closed");
        // The job keeps the permit, since it carries on even if its caller hangs up.
        let running = tokio::task::spawn_blocking(move || (job(), permit).0);
        running.await.unwrap_or_else(|error| resume_unwind(error.into_panic()))
    }
}
