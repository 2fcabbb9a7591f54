//! Gives every request an id and a client address, applies the rate limit, and logs and counts it.

use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::HeaderValue;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use shared::message::Code;
use tracing::{Instrument, debug, error_span, info};

use super::address::{Address, Peer};
use super::app::App;
use super::forwarding;
use super::problem::Problem;
use crate::limits::Limit;

const METHODS: [&str; 6] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];

/// Only a route's pattern is recorded: a path or a query may hold a name, a room's code or a secret.
pub async fn handle(app: App, mut request: Request, next: Next) -> Response {
    let (began, id) = (Instant::now(), format!("{:016x}", fastrand::u64(..)));
    let &Peer(peer) = request.extensions().get().expect("the server records each peer");
    let client = forwarding::client_of(&app, request.headers())
        .unwrap_or_else(|| app.config.proxies.client(peer, request.headers()));
    request.extensions_mut().insert(Address(client));
    let method = METHODS.into_iter().find(|&it| request.method() == it).unwrap_or("other");
    let route = request.extensions().get::<MatchedPath>().cloned();
    let route = route.as_ref().map_or("other", MatchedPath::as_str);

    // The span has the highest level, so that an error names its request at any log level.
    let span = error_span!("request", id);
    let mut response = match app.limiters.check_rate(Limit::RequestsPerMinute, Address(client)) {
        Ok(()) => next.run(request).instrument(span.clone()).await,
        Err(refusal) => Problem::from(refusal).into_response(),
    };

    let (status, took) = (response.status().as_u16(), began.elapsed());
    let (code, ms) =
        (response.extensions().get().copied().map(Code::name), took.as_millis() as u64);
    span.in_scope(|| match route.starts_with("/api/") {
        true => info!(%client, method, route, status, code, ms, "answered"),
        false => debug!(%client, method, route, status, code, ms, "answered"),
    });
    app.metrics.count_request(method, route, status, took);
    code.into_iter().for_each(|it| app.metrics.count_refusal(it));
    response.headers_mut().insert("x-request-id", HeaderValue::try_from(id).expect("it is hex"));
    response
}
