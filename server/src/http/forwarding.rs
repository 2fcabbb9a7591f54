//! Passing a request or a WebSocket on to the node that has its room or its queue.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use axum::RequestPartsExt;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{MatchedPath, OriginalUri, RawPathParams, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use hyper::client::conn::http1;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use shared::message::Code;
use tokio::io::{BufReader, copy_buf, split};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::address::Address;
use super::app::App;
use super::problem::Reply;
use crate::cluster::Cluster;
use crate::store::{LEASE, Node};

/// The receiving node's secret, which vouches for the client's address in the other header.
const SECRET: &str = "recess-node";
const CLIENT: &str = "recess-client";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
const REPLY_TIMEOUT: Duration = Duration::from_secs(30);
/// A request waits for as long as it takes another node to stand in for one that has gone.
const PATIENCE: Duration = LEASE.saturating_add(Duration::from_secs(3));
const RETRY_EVERY: Duration = Duration::from_millis(200);
const TUNNEL_BUFFER_BYTES: usize = 2048;

/// What only one node can answer for.
enum Subject {
    Room(String),
    Leader,
}

async fn subject_of(head: &mut Parts) -> Option<Subject> {
    let route = head.extensions.get::<MatchedPath>()?.clone();
    match route.as_str().strip_prefix("/api/v1")? {
        "/live" => {
            let mut query = form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes());
            let room = query.find(|(name, code)| name == "room" && !code.is_empty());
            Some(room.map_or(Subject::Leader, |(_, code)| Subject::Room(code.into())))
        }
        "/live/overview" | "/live/matchmaking" | "/backups" => Some(Subject::Leader),
        route if route.starts_with("/live/rooms/") => {
            let parts = head.extract::<RawPathParams>().await.ok()?;
            Some(Subject::Room(parts.iter().next()?.1.into()))
        }
        _ => None,
    }
}

/// The client's address, if another node has passed this request on.
pub fn client_of(app: &App, headers: &HeaderMap) -> Option<IpAddr> {
    let text = |name| headers.get(name)?.to_str().ok();
    text(SECRET).filter(|it| app.cluster.is_own_secret(it)).and(text(CLIENT))?.parse().ok()
}

/// The request's body must already be in memory.
pub async fn handle(
    app: App,
    Address(client): Address,
    request: Request,
    next: Next,
) -> Reply<Response> {
    let (mut head, body) = request.into_parts();
    let subject =
        if app.cluster.membership().is_some() { subject_of(&mut head).await } else { None };
    let Some(subject) = subject else { return Ok(next.run(Request::from_parts(head, body)).await) };
    let body = to_bytes(body, usize::MAX).await.map_err(|_| Code::ServerFault)?;
    let (began, mut address) = (Instant::now(), String::new());
    while began.elapsed() < PATIENCE {
        let node = match &subject {
            Subject::Room(code) => Box::pin(app.live.rooms.locate(code)).await?,
            Subject::Leader => app.cluster.other_leader(),
        };
        // Nothing is passed on twice. The node that sent it looks again.
        if head.headers.contains_key(SECRET)
            && (node.is_some() || client_of(&app, &head.headers).is_none())
        {
            return Ok(StatusCode::MISDIRECTED_REQUEST.into_response());
        }
        let Some(node) = node else {
            return Ok(next.run(Request::from_parts(head, body.into())).await);
        };
        match Box::pin(pass_on(&app.cluster, &node, &head, body.clone(), client)).await? {
            Some(response) => return Ok(response),
            None => sleep(RETRY_EVERY).await,
        }
        address = node.address;
    }
    tracing::error!(
        address,
        "another node cannot be reached; check its --node-address, and the firewall between them"
    );
    Err(Code::ServerBusy.into())
}

/// `None` if the node did not take it, so that it is safe to send again.
async fn pass_on(
    cluster: &Cluster,
    node: &Node,
    head: &Parts,
    body: Bytes,
    client: IpAddr,
) -> Result<Option<Response>, Code> {
    let Ok(Ok(stream)) = timeout(CONNECT_TIMEOUT, TcpStream::connect(&node.address)).await else {
        return Ok(None);
    };
    let _ = stream.set_nodelay(true);
    let Ok((mut sender, connection)) = http1::handshake(TokioIo::new(stream)).await else {
        return Ok(None);
    };
    tokio::spawn(connection.with_upgrades());

    let mut request = Request::from_parts(head.clone(), Body::from(body));
    if let Some(OriginalUri(whole)) = head.extensions.get() {
        request.uri_mut().clone_from(whole);
    }
    for (name, value) in [(SECRET, node.secret.clone()), (CLIENT, client.to_string())] {
        request
            .headers_mut()
            .insert(name, HeaderValue::try_from(value).map_err(|_| Code::ServerFault)?);
    }
    // A node that is frozen still accepts connections.
    let reply = tokio::select! {
        reply = timeout(REPLY_TIMEOUT, sender.send_request(request)) => reply.ok().and_then(Result::ok),
        () = cluster.wait_until_gone(node.id) => None,
    };
    let Some(mut response) = reply else {
        return if head.method.is_safe() { Ok(None) } else { Err(Code::ServerBusy) };
    };
    if response.status() == StatusCode::SWITCHING_PROTOCOLS
        && let Some(browser) = head.extensions.get::<OnUpgrade>()
    {
        let (cluster, id, open) =
            (cluster.clone(), node.id, tunnel(browser.clone(), hyper::upgrade::on(&mut response)));
        tokio::spawn(async move {
            tokio::select! {
                () = open => {}
                () = cluster.wait_until_gone(id) => {}
            }
        });
    }
    Ok((response.status() != StatusCode::MISDIRECTED_REQUEST).then(|| response.map(Body::new)))
}

/// It ends when either side does. The far node keeps the socket's heartbeat and its limits.
async fn tunnel(browser: OnUpgrade, node: OnUpgrade) {
    let (Ok(browser), Ok(node)) = (browser.await, node.await) else { return };
    let [(mut from_browser, mut to_browser), (mut from_node, mut to_node)] =
        [browser, node].map(|it| {
            let (reader, writer) = split(TokioIo::new(it));
            (BufReader::with_capacity(TUNNEL_BUFFER_BYTES, reader), writer)
        });
    tokio::select! {
        _ = copy_buf(&mut from_browser, &mut to_node) => {}
        _ = copy_buf(&mut from_node, &mut to_browser) => {}
    }
}
