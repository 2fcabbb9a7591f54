//! Limits on bodies: their size, how long they may take, and the memory that they hold together.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use http_body_util::BodyExt;
use shared::message::{Code, Message};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tower_http::timeout::DeadlineBody;

use super::app::Routes;
use super::problem::Reply;
use crate::limits::{Limit, Limits};

/// Bodies up to this size are not counted, so that ordinary play goes on when a budget is used up.
const SMALL_BYTES: u64 = 16_000;
/// How long a refused upload is still read, so that its sender gets the refusal and not a reset.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);

/// Memory for one kind of body, counted in kilobytes.
#[derive(Clone)]
pub struct MemoryBudget(Arc<Semaphore>, u32);

/// A share of a [`MemoryBudget`]. A handler whose work outlives its request must keep a clone.
#[derive(Clone)]
pub struct Reservation(#[expect(dead_code, reason = "it is only held")] Arc<OwnedSemaphorePermit>);

impl MemoryBudget {
    pub fn new(limits: &Limits) -> Self {
        let kilobytes = limits.get(Limit::BufferMegabytes).saturating_mul(1000).min(u32::MAX >> 3);
        Self(Arc::new(Semaphore::new(kilobytes as usize)), kilobytes)
    }

    /// A body that is larger than the whole budget reserves all of it.
    fn reserve(&self, bytes: u64) -> Result<Reservation, Code> {
        let kilobytes = if bytes > SMALL_BYTES { (bytes / 1000).min(self.1.into()) } else { 0 };
        let share = self.0.clone().try_acquire_many_owned(kilobytes as u32);
        Ok(Reservation(share.map_err(|_| Code::ServerBusy)?.into()))
    }
}

/// The limits on the request bodies of a group of routes.
#[derive(Clone)]
pub struct BodyLimits {
    pub max_bytes: usize,
    pub too_large: Message,
    /// The setting that says how long a body may take to arrive.
    pub time_limit: Limit,
}

impl BodyLimits {
    /// Each group gets its own budget, so that guests cannot use up the one that imports need.
    pub fn apply(self, routes: Routes, limits: &Limits) -> Routes {
        let (most, deadline) =
            (DefaultBodyLimit::max(self.max_bytes), limits.seconds(self.time_limit));
        routes
            .layer(from_fn_with_state((self, deadline, MemoryBudget::new(limits)), limit_request))
            .layer(most)
    }
}

async fn limit_request(
    State((body_limits, deadline, budget)): State<(BodyLimits, Duration, MemoryBudget)>,
    mut request: Request,
    next: Next,
) -> Reply<Response> {
    let (size, most) = (request.body().size_hint(), body_limits.max_bytes as u64);
    let reserved = match size.lower() > most {
        true => Err(body_limits.too_large),
        false => budget.reserve(size.upper().unwrap_or(most)).map_err(Into::into),
    };
    let reserved = match reserved {
        Ok(reserved) => reserved,
        Err(refusal) => {
            discard(request);
            return Err(refusal.into());
        }
    };
    request.extensions_mut().insert(reserved.clone());
    let began = Instant::now();
    let response = next.run(request.map(|it| Body::new(DeadlineBody::new(deadline, it)))).await;
    // The handler answers 400 when the deadline cuts a body off. Report the real cause.
    match response.status() == StatusCode::BAD_REQUEST && began.elapsed() >= deadline {
        true => Err(Code::RequestTooSlow.with(deadline.as_secs()).into()),
        false => Ok(response),
    }
}

/// Reads and drops a refused request's body, in the background.
pub fn discard(request: Request) {
    // With `Expect: 100-continue`, reading the body would tell the client to send it.
    if !request.headers().contains_key(header::EXPECT) {
        let mut body = request.into_body();
        tokio::spawn(tokio::time::timeout(DRAIN_TIMEOUT, async move {
            while let Some(Ok(_)) = body.frame().await {}
        }));
    }
}

/// Counts a large reply against the budget until the client has read it.
pub async fn limit_response(
    State(budget): State<MemoryBudget>,
    request: Request,
    next: Next,
) -> Reply<Response> {
    struct Held(Bytes, #[expect(dead_code, reason = "it is only held")] Reservation);

    impl AsRef<[u8]> for Held {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    // The reply to a change is never withheld, since the change has been made.
    let is_reading = request.method() == Method::GET;
    let (head, body) = next.run(request).await.into_parts();
    let Some(size) = body.size_hint().exact().filter(|&it| is_reading && it > SMALL_BYTES) else {
        return Ok(Response::from_parts(head, body));
    };
    let reserved = budget.reserve(size)?;
    let bytes = to_bytes(body, usize::MAX).await.map_err(|_| Code::ServerFault)?;
    Ok(Response::from_parts(head, Bytes::from_owner(Held(bytes, reserved)).into()))
}
