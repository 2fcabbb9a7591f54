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
use super::large_requests::LargeConnections;
use super::limiters::Permit;
use crate::limits::Limit;

const MAX_HEADER_BYTES: usize = 32_000;

/// Returns once `stop` is cancelled and the requests in progress have been answered.
pub async fn serve(listener: TcpListener, app: App, router: Router, stop: CancellationToken) {
    let (tasks, router) = (TaskTracker::new(), Arc::new(router));
    let large = LargeConnections::default();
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
    large: LargeConnections,
    router: Arc<Router>,
    timeout: Duration,
    stop: CancellationToken,
) {
    let _ = stream.set_nodelay(true);
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(timeout));
    // The stream owns the permit, since it outlives this function if it becomes a WebSocket.
    // The meter does not.
    let (meter, evicted) = large.meter();
    let meter = Arc::new(Mutex::new(meter));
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
                .inspect(|_| meter.lock().unwrap_or_else(PoisonError::into_inner).note_reply())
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
        () = evicted.cancelled() => {}
        () = stop.cancelled() => {
            std::pin::Pin::new(&mut connection).graceful_shutdown();
            let _ = connection.await;
        }
    }
}
