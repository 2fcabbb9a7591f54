//! A WebSocket, kept open through sleep and lost signal.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use gloo::events::EventListener;
use gloo::timers::callback::{Interval, Timeout};
use gloo::utils::window;
use js_sys::{JSON, Math};
use shared::live::protocol::{Farewell, FromPlayer, ToPlayer};
use web_sys::WebSocket;

use crate::client::{self, session};
use crate::engine::{json, random};

/// A socket that has been quiet for one beat is pinged, and after three it is given up.
const BEAT_MS: u32 = 2000;
const QUIET_BEATS: u32 = 3;
const FIRST_RETRY_MS: u32 = 250;
const MOST_DOUBLINGS: u32 = 4;
/// After these it stays closed.
const LAST_WORDS: [Farewell; 3] = [Farewell::Displaced, Farewell::Removed, Farewell::NoRoom];

/// Dropping it closes it.
pub struct Socket(Rc<Link>);

struct Link {
    address: String,
    receive: fn(ToPlayer),
    /// Told the reason if it will not reconnect.
    closed: fn(Option<Farewell>),
    open: RefCell<Option<Open>>,
    retry: Cell<Option<Timeout>>,
    failures: Cell<u32>,
    quiet_beats: Cell<u32>,
}

struct Open {
    socket: WebSocket,
    _heart: Interval,
    _listeners: [EventListener; 2],
}

impl Drop for Open {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}

/// A name for this tab that outlives a reload, so that it never finds itself in its own way.
fn tab() -> String {
    const KEY: &str = "recess.tab";
    let storage = window().session_storage().ok().flatten();
    let known = storage.as_ref().and_then(|it| it.get_item(KEY).ok()?);
    let name = known.unwrap_or_else(|| random::hex(1));
    storage.map(|it| it.set_item(KEY, &name));
    name
}

impl Socket {
    pub fn open(
        query: &[(&str, &str)],
        receive: fn(ToPlayer),
        closed: fn(Option<Farewell>),
    ) -> Self {
        let base = crate::nav::base();
        let path = client::with_query(&format!("live?tab={}", tab()), query);
        let link = Rc::new(Link {
            address: format!("ws{}{}", base.trim_start_matches("http"), client::url(&path)),
            receive,
            closed,
            open: RefCell::default(),
            retry: Cell::default(),
            failures: Cell::default(),
            quiet_beats: Cell::default(),
        });
        link.connect();
        Self(link)
    }

    /// What cannot be sent is dropped. On reconnecting the server says how things stand.
    pub fn send(&self, message: &FromPlayer) {
        self.0.send(message);
    }
}

impl Link {
    fn connect(self: &Rc<Self>) {
        let Ok(socket) = WebSocket::new(&self.address) else { return };
        let listen = |name, handle: fn(&Rc<Self>, &web_sys::Event)| {
            let link = Rc::downgrade(self);
            EventListener::new(&socket, name, move |event| {
                _ = link.upgrade().map(|it| handle(&it, event))
            })
        };
        let _listeners = [
            listen("message", |link, event| {
                link.hear(&json::get(event, "data").as_string().unwrap_or_default())
            }),
            listen("close", |link, event| {
                let code = json::get(event, "code");
                link.lose(LAST_WORDS.into_iter().find(|&it| code == it as u16));
            }),
        ];
        let _heart = Interval::new(BEAT_MS, self.later(Self::beat));
        self.quiet_beats.set(0);
        self.open.replace(Some(Open { socket, _heart, _listeners }));
    }

    /// A timer's callback, which does not keep the socket alive.
    fn later(self: &Rc<Self>, action: fn(&Rc<Self>)) -> impl Fn() + use<> {
        let link: Weak<_> = Rc::downgrade(self);
        move || link.upgrade().iter().for_each(action)
    }

    fn hear(&self, text: &str) {
        self.failures.set(0);
        self.quiet_beats.set(0);
        JSON::parse(text).ok().and_then(json::to_rust).into_iter().for_each(self.receive);
    }

    fn send(&self, message: &FromPlayer) {
        let text = json::text(&json::from_rust(message));
        let open = self.open.borrow();
        let ready = open.as_ref().filter(|it| it.socket.ready_state() == WebSocket::OPEN);
        ready.map(|it| it.socket.send_with_str(&text));
    }

    fn beat(self: &Rc<Self>) {
        self.quiet_beats.set(self.quiet_beats.get() + 1);
        match self.quiet_beats.get() {
            ..2 => {}
            2..=QUIET_BEATS => self.send(&FromPlayer::Ping),
            _ => self.lose(None),
        }
    }

    /// Tries again after a wait that grows, and differs from one phone to the next.
    fn lose(self: &Rc<Self>, last_word: Option<Farewell>) {
        self.open.take();
        if last_word.is_none() {
            let doublings = self.failures.replace(self.failures.get() + 1).min(MOST_DOUBLINGS);
            let wait = f64::from(FIRST_RETRY_MS << doublings) * (0.5 + Math::random());
            self.retry.set(Some(Timeout::new(wait as u32, self.later(Self::connect))));
            // A browser does not say why a socket was refused, and it may be that the sign-in has ended.
            wasm_bindgen_futures::spawn_local(session::check());
        }
        (self.closed)(last_word);
    }
}
