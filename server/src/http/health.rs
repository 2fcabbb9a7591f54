//! `/healthz`.

use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};
use tokio::sync::Mutex;
use tokio::time::timeout;

use super::App;
use super::problem::Reply;
use crate::store::StoreError;

/// A probe writes to the disk, and anyone can ask, so its verdict stands for this long.
const VERDICT_STANDS: Duration = Duration::from_secs(1);
/// A probe that takes longer is waiting behind an import, which is no fault.
const BUSY_AFTER: Duration = Duration::from_secs(1);
/// Unless they have all taken longer for this long, by when writes are being refused.
const STUCK_AFTER: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Health(Mutex<Probes>);

#[derive(Default)]
struct Probes {
    last: Option<(Instant, Result<(), StoreError>)>,
    busy_since: Option<Instant>,
}

impl Probes {
    /// `outcome` is `None` for a probe that did not finish.
    fn note(
        &mut self,
        now: Instant,
        outcome: Option<Result<(), StoreError>>,
    ) -> Result<(), StoreError> {
        self.busy_since = self.busy_since.or(Some(now)).filter(|_| outcome.is_none());
        let verdict = match self.busy_since {
            Some(since) if now >= since + STUCK_AFTER => {
                Err(StoreError::Failed("it stays locked".into()))
            }
            _ => outcome.unwrap_or(Ok(())),
        };
        self.last.insert((now, verdict)).1.clone()
    }
}

pub async fn report(State(app): State<App>) -> Reply<Json<Value>> {
    let mut probes = app.health.0.lock().await;
    let verdict = match &probes.last {
        Some((at, verdict)) if at.elapsed() < VERDICT_STANDS => verdict.clone(),
        _ => {
            let outcome = timeout(BUSY_AFTER, app.store.probe()).await.ok();
            probes.note(Instant::now(), outcome)
        }
    };
    drop(probes);
    verdict.and(app.store.check().await)?;
    Ok(Json(json!({ "status": "ok" })))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_database_is_healthy_and_one_that_stays_locked_is_not() {
        let (mut probes, start) = (Probes::default(), Instant::now());
        let verdicts = [(0, None), (29, None), (30, None), (31, Some(Ok(()))), (70, None)].map(
            |(seconds, outcome)| probes.note(start + Duration::from_secs(seconds), outcome).is_ok(),
        );
        assert_eq!(verdicts, [true, true, false, true, true]);
    }
}
