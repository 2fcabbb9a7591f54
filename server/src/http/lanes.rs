//! Giving each route a lane of its own to the database, so that no burst of one kind of request starves the rest.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;

use crate::store::Lane;

/// By route, and by whether the request only reads.
#[derive(Clone, Default)]
pub struct Lanes(Arc<Mutex<HashMap<(String, bool), Lane>>>);

pub async fn handle(
    State(lanes): State<Lanes>,
    route: MatchedPath,
    request: Request,
    next: Next,
) -> Response {
    let kind = (route.as_str().into(), request.method().is_safe());
    let lane =
        lanes.0.lock().unwrap_or_else(PoisonError::into_inner).entry(kind).or_default().clone();
    lane.run(next.run(request)).await
}
