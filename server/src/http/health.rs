//! Whether the database works, as `/healthz` reports it.

use std::time::{Duration, Instant};

use tokio::sync::Mutex;
use tokio::time::timeout;

use crate::clock;
use crate::store::{Store, StoreError};

/// A probe writes to the disk and anyone can ask for one, so its result is reused for this long.
const CACHE_RESULT_FOR: Duration = Duration::from_secs(1);
/// A probe that takes longer than this is probably waiting behind an import, which is healthy.
const BUSY_AFTER: Duration = Duration::from_secs(1);
/// The database is unhealthy once every probe has timed out for this long. By then writes are
/// failing.
const STUCK_AFTER: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Health(Mutex<Probes>);

#[derive(Default)]
struct Probes {
    last: Option<(Instant, Result<(), StoreError>)>,
    busy_since: Option<Instant>,
}

impl Probes {
    /// `probe` is `None` if it timed out.
    fn record(
        &mut self,
        now: Instant,
        probe: Option<Result<(), StoreError>>,
    ) -> Result<(), StoreError> {
        self.busy_since = self.busy_since.or(Some(now)).filter(|_| probe.is_none());
        let result = match self.busy_since {
            Some(since) if now >= since + STUCK_AFTER => {
                Err(StoreError::Failed("it stays locked".into()))
            }
            _ => probe.unwrap_or(Ok(())),
        };
        self.last.insert((now, result)).1.clone()
    }
}

impl Health {
    /// Succeeds if the database can be read and written.
    pub async fn check(&self, store: &Store) -> Result<(), StoreError> {
        let mut probes = self.0.lock().await;
        let result = match &probes.last {
            Some((at, result)) if clock::now() < *at + CACHE_RESULT_FOR => result.clone(),
            _ => {
                let probe = timeout(BUSY_AFTER, store.probe()).await.ok();
                probes.record(clock::now(), probe)
            }
        };
        drop(probes);
        result.and(store.check().await)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_database_is_healthy_and_one_that_stays_locked_is_not() {
        let (mut probes, start) = (Probes::default(), Instant::now());
        let results = [(0, None), (29, None), (30, None), (31, Some(Ok(()))), (70, None)].map(
            |(seconds, probe)| probes.record(start + Duration::from_secs(seconds), probe).is_ok(),
        );
        assert_eq!(results, [true, true, false, true, true]);
    }
}
