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

/// The last probe of the database.
#[derive(Default)]
pub struct Health(Mutex<Option<(Instant, Result<(), StoreError>)>>);

pub async fn report(State(app): State<App>) -> Reply<Json<Value>> {
    let mut last = app.health.0.lock().await;
    let verdict = match &*last {
        Some((at, verdict)) if at.elapsed() < VERDICT_STANDS => verdict.clone(),
        _ => {
            let verdict = timeout(BUSY_AFTER, app.store.probe()).await.unwrap_or(Ok(()));
            last.insert((Instant::now(), verdict)).1.clone()
        }
    };
    drop(last);
    verdict.and(app.store.check().await)?;
    Ok(Json(json!({ "status": "ok" })))
}
