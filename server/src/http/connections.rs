//! Accepting connections, closing those that stall, and letting the rest finish at the end.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use hyper::body::Incoming;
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
}

impl Meter {
    /// An upload that is getting on keeps moving to the back of the crowd.
    fn count(&mut self, bytes: usize) {
        self.bytes += bytes;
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
    }));
    let reads = Arc::downgrade(&meter);
    let stream = InspectReader::new(stream, move |read: &[u8]| {
        let _ = &permit;
        reads
            .upgrade()
            .inspect(|it| it.lock().unwrap_or_else(PoisonError::into_inner).count(read.len()));
    });
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        let (response, meter) = (Router::clone(&router).oneshot(request), meter.clone());
        async move {
            response
                .await
                .inspect(|_| meter.lock().unwrap_or_else(PoisonError::into_inner).bytes = 0)
        }
    });
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(timeout)
        .max_header_size(MAX_HEADER_BYTES)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    tokio::select! {
        _ = &mut connection => {}
        () = pushed_out.cancelled() => {}
        () = stop.cancelled() => {
            std::pin::Pin::new(&mut connection).graceful_shutdown();
            let _ = connection.await;
        }
    }
}
