//! Accepting connections, closing those that stall, and letting the rest finish at the end.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use http_body_util::BodyExt;
use hyper::body::{Body as _, Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio_io_timeout::TimeoutWriter;
use tokio_util::io::InspectReader;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tower::ServiceExt;

use super::address::Peer;
use super::app::App;
use super::crowd::{Crowd, Place};
use super::limiters::Permit;
use crate::limits::Limit;

const MAX_HEADER_BYTES: usize = 32_000;
/// A connection that has carried a request of more than this keeps a large buffer until it closes, so only so many may.
const LARGE_BYTES: usize = 4000;
const MOST_LARGE: usize = 400;

/// Counts what a connection reads.
struct Meter {
    large: Crowd,
    pushed_out: CancellationToken,
    place: Option<Place>,
    /// Since its last reply, or since it last joined the crowd.
    bytes: usize,
    /// Whether a request has begun to arrive, and has not finished.
    is_reading: bool,
}

impl Meter {
    /// An upload that is getting on keeps moving to the back of the crowd.
    fn count(&mut self, bytes: usize) {
        self.bytes += bytes;
        self.is_reading |= bytes > 0;
        if self.bytes > LARGE_BYTES {
            (self.bytes, self.place) = (0, None);
            self.place = Some(self.large.join(&self.pushed_out));
        }
    }
}

/// Returns once `stop` is cancelled and the requests in progress have been answered.
pub async fn serve(listener: TcpListener, app: App, router: Router, stop: CancellationToken) {
    let (tasks, router) = (TaskTracker::new(), Arc::new(router));
    let large = Crowd::of_at_most(MOST_LARGE);
    let timeout = app.config.limits.seconds(Limit::WaitSeconds);
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        let Ok((stream, peer)) =
            accepted.inspect_err(|cause| tracing::warn!(%cause, "accept failed"))
        else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let peer = peer.ip().to_canonical();
        // A proxy or another node carries many people's connections, so the limit for one address does not apply to it.
        let address = Some(peer)
            .filter(|&it| !app.config.proxies.has(it) && !app.cluster.has_other_node_at(it));
        match app.limiters.connections.try_acquire(address) {
            Some(permit) => {
                let (router, stop) = (router.clone(), stop.child_token());
                tasks.spawn(serve_connection(
                    stream,
                    Peer(peer),
                    permit,
                    large.clone(),
                    router,
                    timeout,
                    stop,
                ));
            }
            None => app.metrics.count_refusal("too_many_connections"),
        }
    }
    drop(listener);
    tasks.close();
    tasks.wait().await;
}

async fn serve_connection(
    stream: TcpStream,
    peer: Peer,
    permit: Permit,
    large: Crowd,
    router: Arc<Router>,
    timeout: Duration,
    stop: CancellationToken,
) {
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(timeout));
    // The stream owns the permit, since it outlives this function if it becomes a WebSocket.
    // The meter does not.
    let pushed_out = CancellationToken::new();
    let meter = Arc::new(Mutex::new(Meter {
        large,
        pushed_out: pushed_out.clone(),
        place: None,
        bytes: 0,
        is_reading: false,
    }));
    let reads = Arc::downgrade(&meter);
    let stream = InspectReader::new(stream, move |read: &[u8]| {
        let _ = &permit;
        reads.upgrade().inspect(|it| lock(it).count(read.len()));
    });
    let own_meter = meter.clone();
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        let (response, meter) =
            (Router::clone(&router).oneshot(note_arrival(request, meter.clone())), meter.clone());
        async move { response.await.inspect(|_| lock(&meter).bytes = 0) }
    });
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(timeout)
        .max_header_size(MAX_HEADER_BYTES)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    tokio::select! {
        _ = &mut connection => return,
        () = stop.cancelled() => {}
        () = pushed_out.cancelled() => if lock(&own_meter).is_reading {
            return;
        }
    }
    // A request that has arrived whole gets its reply.
    std::pin::Pin::new(&mut connection).graceful_shutdown();
    let _ = connection.await;
}

/// Tells the meter once the whole of this request has arrived.
fn note_arrival(request: Request<Incoming>, meter: Arc<Mutex<Meter>>) -> Request {
    let mut left = request.body().size_hint().exact().unwrap_or(u64::MAX);
    lock(&meter).is_reading = left > 0;
    request.map(|body| {
        Body::new(body.inspect_frame(move |frame| {
            left -= frame.data_ref().map_or(0, Bytes::len) as u64;
            lock(&meter).is_reading &= left > 0;
        }))
    })
}

fn lock(meter: &Mutex<Meter>) -> MutexGuard<'_, Meter> {
    meter.lock().unwrap_or_else(PoisonError::into_inner)
}
