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
use utoipa_axum::router::OpenApiRouter;

use super::App;
use super::problem::Reply;
use crate::limits::{Limit, Limits};

/// Bodies up to this are free, so that ordinary play goes on when a buffer is full.
const SMALL_BYTES: u64 = 16_000;
/// How long a refused upload is still read, so that its sender hears the refusal and not a reset.
const LINGER: Duration = Duration::from_secs(10);

/// Memory for one kind of body, counted in kilobytes.
#[derive(Clone)]
pub struct Buffer(Arc<Semaphore>, u32);

/// A share of it. A handler whose work outlives its request takes this along.
#[derive(Clone)]
pub struct Reserved(#[expect(dead_code, reason = "it is only held")] Arc<OwnedSemaphorePermit>);

impl Buffer {
    pub fn new(limits: &Limits) -> Self {
        let kilobytes = limits.get(Limit::BufferMegabytes).saturating_mul(1000).min(u32::MAX >> 3);
        Self(Arc::new(Semaphore::new(kilobytes as usize)), kilobytes)
    }

    /// A body larger than the whole buffer has it to itself.
    fn reserve(&self, bytes: u64) -> Result<Reserved, Code> {
        let kilobytes = if bytes > SMALL_BYTES { (bytes / 1000).min(self.1.into()) } else { 0 };
        let share = self.0.clone().try_acquire_many_owned(kilobytes as u32);
        Ok(Reserved(share.map_err(|_| Code::ServerBusy)?.into()))
    }
}

/// What some routes take.
#[derive(Clone)]
pub struct Intake {
    pub most_bytes: usize,
    pub too_large: Message,
    /// The limit on its time.
    pub within: Limit,
}

impl Intake {
    /// The routes get a buffer of their own, so that guests cannot fill the one that imports need.
    pub fn guard(self, routes: OpenApiRouter<App>, limits: &Limits) -> OpenApiRouter<App> {
        let (most, deadline) =
            (DefaultBodyLimit::max(self.most_bytes), limits.seconds(self.within));
        routes.layer(from_fn_with_state((self, deadline, Buffer::new(limits)), take)).layer(most)
    }
}

async fn take(
    State((intake, deadline, buffer)): State<(Intake, Duration, Buffer)>,
    mut request: Request,
    next: Next,
) -> Reply<Response> {
    let (size, most) = (request.body().size_hint(), intake.most_bytes as u64);
    let reserved = match size.lower() > most {
        true => Err(intake.too_large),
        false => buffer.reserve(size.upper().unwrap_or(most)).map_err(Into::into),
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
    // To the handler, a body that was cut off is one that cannot be read.
    match response.status() == StatusCode::BAD_REQUEST && began.elapsed() >= deadline {
        true => Err(Code::RequestTooSlow.with(deadline.as_secs()).into()),
        false => Ok(response),
    }
}

/// Reads a refused request's body into nothing.
pub fn discard(request: Request) {
    // A sender that waits to be asked for the body should not be asked.
    if !request.headers().contains_key(header::EXPECT) {
        let mut body = request.into_body();
        tokio::spawn(tokio::time::timeout(LINGER, async move {
            while let Some(Ok(_)) = body.frame().await {}
        }));
    }
}

/// Counts a large reply against the buffer until its reader has taken it.
pub async fn give(State(buffer): State<Buffer>, request: Request, next: Next) -> Reply<Response> {
    struct Held(Bytes, #[expect(dead_code, reason = "it is only held")] Reserved);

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
    let reserved = buffer.reserve(size)?;
    let bytes = to_bytes(body, usize::MAX).await.map_err(|_| Code::ServerFault)?;
    Ok(Response::from_parts(head, Bytes::from_owner(Held(bytes, reserved)).into()))
}
