//! The WebSocket, kept open through sleep and lost signal.

use std::cell::RefCell;

use gloo::events::EventListener;
use gloo::timers::callback::{Interval, Timeout};
use gloo::utils::{document, window};
use js_sys::{JSON, Math};
use shared::live::protocol::FromPlayer;
use web_sys::WebSocket;

use crate::client;
use crate::engine::{dom, json};

/// A socket that has been quiet for one beat is pinged, and after three it is given up.
const BEAT_MS: u32 = 2000;
const QUIET_BEATS: u32 = 3;
const FIRST_RETRY_MS: u32 = 250;
const MOST_DOUBLINGS: u32 = 4;
/// What a browser gives as the code of a socket that just broke.
const BROKEN: u16 = 1006;

struct Open {
    socket: WebSocket,
    quiet_beats: u32,
    _heart: Interval,
    _listeners: [EventListener; 2],
}

#[derive(Default)]
struct Link {
    open: Option<Open>,
    failures: u32,
    retry: Option<Timeout>,
}

thread_local! {
    static LINK: RefCell<Link> = RefCell::default();
}

/// A name for this tab that outlives a reload, so that it never finds itself in its own way.
fn tab() -> String {
    const KEY: &str = "recess.tab";
    let storage = window().session_storage().ok().flatten();
    let known = storage.as_ref().and_then(|it| it.get_item(KEY).ok()?);
    let name = known.unwrap_or_else(|| ((Math::random() * f64::from(u32::MAX)) as u32).to_string());
    storage.map(|it| it.set_item(KEY, &name));
    name
}

pub fn connect() {
    disconnect();
    let base = document().base_uri().ok().flatten().unwrap_or_default();
    let address =
        format!("ws{}{}?tab={}", base.trim_start_matches("http"), client::url("live"), tab());
    let Ok(socket) = WebSocket::new(&address) else { return };
    let heard = dom::on(&socket, "message", |event| {
        LINK.with_borrow_mut(|link| {
            link.failures = 0;
            link.open.iter_mut().for_each(|it| it.quiet_beats = 0);
        });
        let text = json::get(event, "data").as_string().unwrap_or_default();
        if let Some(message) = JSON::parse(&text).ok().and_then(json::to_rust) {
            super::receive(message);
        }
    });
    let closed = dom::on(&socket, "close", |event| {
        lose(json::get(event, "code").as_f64().map_or(BROKEN, |code| code as u16));
    });
    let open = Open {
        socket,
        quiet_beats: 0,
        _heart: Interval::new(BEAT_MS, beat),
        _listeners: [heard, closed],
    };
    LINK.with_borrow_mut(|link| (link.open, link.retry) = (Some(open), None));
}

pub fn disconnect() {
    let open = LINK.with_borrow_mut(|link| {
        link.retry = None;
        link.open.take()
    });
    open.map(|it| it.socket.close());
}

/// Tries again after a wait that grows, and differs from one phone to the next.
pub fn connect_soon() {
    LINK.with_borrow_mut(|link| {
        let wait =
            f64::from(FIRST_RETRY_MS << link.failures.min(MOST_DOUBLINGS)) * (0.5 + Math::random());
        (link.failures, link.retry) = (link.failures + 1, Some(Timeout::new(wait as u32, connect)));
    });
}

/// What cannot be sent is dropped. On reconnecting the server says how things stand.
pub fn send(message: &FromPlayer) {
    let text = JSON::stringify(&json::from_rust(message)).map(String::from).unwrap_or_default();
    LINK.with_borrow(|link| {
        let ready = link.open.as_ref().filter(|it| it.socket.ready_state() == WebSocket::OPEN);
        ready.map(|it| it.socket.send_with_str(&text));
    });
}

fn beat() {
    let quiet = |open: &mut Open| {
        open.quiet_beats += 1;
        open.quiet_beats
    };
    match LINK.with_borrow_mut(|link| link.open.as_mut().map(quiet)) {
        Some(2..=QUIET_BEATS) => send(&FromPlayer::Ping),
        Some(..2) | None => {}
        Some(_) => lose(BROKEN),
    }
}

fn lose(code: u16) {
    disconnect();
    super::closed(code);
}
