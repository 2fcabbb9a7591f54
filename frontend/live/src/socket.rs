//! A WebSocket, kept open through sleep and lost signal.

use std::cell::{Cell, RefCell};

use gloo::events::EventListener;
use gloo::timers::callback::{Interval, Timeout};
use js_sys::{JSON, Math};
use platform::url::with_query;
use platform::{dom, i18n, json, nav, random, tab};
use shared::live::protocol::{CloseReason, FromPlayer, ToPlayer};
use web_sys::WebSocket;

/// How often a socket is checked for silence.
const CHECK_MS: u32 = 2000;
/// A silent socket is pinged from the second check on, and given up after this many.
const MOST_SILENT_CHECKS: u32 = 3;
const FIRST_RETRY_MS: u32 = 250;
const MOST_DOUBLINGS: u32 = 4;
/// A socket that the server closes for one of these reasons is not opened again.
const FINAL_REASONS: [CloseReason; 3] =
    [CloseReason::Displaced, CloseReason::Removed, CloseReason::NoRoom];
/// After this many failures with no message ever received, a socket counts as blocked.
const FAILURES_UNTIL_BLOCKED: u32 = 2;

#[allow(clippy::large_enum_variant, reason = "nearly every event is a message, and none is stored")]
pub enum SocketEvent {
    Message(ToPlayer),
    Closed(Disconnect),
}

/// Why a socket is not open.
#[derive(Clone, Copy, PartialEq)]
pub enum Disconnect {
    /// It will be tried again.
    Lost,
    /// It has never opened, but will be tried again.
    Blocked,
    /// The server closed it, and it stays closed.
    Final(CloseReason),
}

type Listener = Box<dyn Fn(SocketEvent)>;

/// Closed until [`Self::open`] is called.
#[derive(Default)]
pub struct Socket {
    listener: RefCell<Option<Listener>>,
    address: RefCell<String>,
    active: RefCell<Option<ActiveSocket>>,
    retry: Cell<Option<Timeout>>,
    failures: Cell<u32>,
    has_received: Cell<bool>,
    silent_checks: Cell<u32>,
}

/// A WebSocket that is open or opening. Dropping it closes it, with no further event.
struct ActiveSocket {
    socket: WebSocket,
    _silence_check: Interval,
    _listeners: [EventListener; 2],
}

impl Drop for ActiveSocket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}

/// A name for this tab that outlives a reload, so that the server does not take it for another.
fn tab_name() -> String {
    let name = tab::read("tab").unwrap_or_else(|| random::hex(1));
    tab::write("tab", &name);
    name
}

impl Socket {
    /// Sets where events go.
    pub fn listen(&self, listener: Listener) {
        self.listener.replace(Some(listener));
    }

    /// Connects, and reconnects when needed until [`Self::close`].
    pub fn open(&'static self, query: &[(&str, &str)]) {
        self.close();
        let path = with_query(&format!("live?tab={}&lang={}", tab_name(), i18n::language()), query);
        let address = format!("ws{}{}", nav::base().trim_start_matches("http"), api::url(&path));
        self.address.replace(address);
        self.failures.set(0);
        self.has_received.set(false);
        self.connect();
    }

    pub fn close(&self) {
        self.active.take();
        self.retry.take();
    }

    /// Sends nothing while the socket is closed. On reconnecting the server says how things stand.
    pub fn send(&self, message: &FromPlayer) {
        let text = json::text(&json::from_rust(message));
        let active = self.active.borrow();
        let ready = active.as_ref().filter(|it| it.socket.ready_state() == WebSocket::OPEN);
        ready.map(|it| it.socket.send_with_str(&text));
    }

    fn connect(&'static self) {
        let created = WebSocket::new(&self.address.borrow());
        // Safari refuses at once what its policy forbids.
        let Ok(socket) = created else { return self.disconnect(None) };
        let _listeners = [
            dom::on(&socket, "message", |event| {
                self.receive(&json::get(event, "data").as_string().unwrap_or_default())
            }),
            dom::on(&socket, "close", |event| {
                let code = json::get(event, "code");
                self.disconnect(FINAL_REASONS.into_iter().find(|&it| code == it as u16));
            }),
        ];
        let _silence_check = Interval::new(CHECK_MS, || self.check_for_silence());
        self.silent_checks.set(0);
        self.active.replace(Some(ActiveSocket { socket, _silence_check, _listeners }));
    }

    fn receive(&self, text: &str) {
        self.failures.set(0);
        self.has_received.set(true);
        self.silent_checks.set(0);
        if let Some(message) = JSON::parse(text).ok().and_then(json::to_rust) {
            self.emit(SocketEvent::Message(message));
        }
    }

    fn check_for_silence(&'static self) {
        self.silent_checks.set(self.silent_checks.get() + 1);
        match self.silent_checks.get() {
            ..2 => {}
            2..=MOST_SILENT_CHECKS => self.send(&FromPlayer::Ping),
            _ => self.disconnect(None),
        }
    }

    /// With no final reason, tries again after a wait that grows and differs from phone to phone.
    fn disconnect(&'static self, final_reason: Option<CloseReason>) {
        self.active.take();
        if final_reason.is_none() {
            let doublings = self.failures.replace(self.failures.get() + 1).min(MOST_DOUBLINGS);
            let wait = f64::from(FIRST_RETRY_MS << doublings) * (0.5 + Math::random());
            self.retry.set(Some(Timeout::new(wait as u32, || self.connect())));
        }
        let is_blocked = !self.has_received.get() && self.failures.get() >= FAILURES_UNTIL_BLOCKED;
        let cause = if is_blocked { Disconnect::Blocked } else { Disconnect::Lost };
        self.emit(SocketEvent::Closed(final_reason.map_or(cause, Disconnect::Final)));
    }

    fn emit(&self, event: SocketEvent) {
        if let Some(listener) = &*self.listener.borrow() {
            listener(event);
        }
    }
}
