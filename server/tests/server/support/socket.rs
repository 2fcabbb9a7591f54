//! A player's WebSocket.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::http::HeaderName;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use super::Client;
use super::pulse::PulsingStream;

/// Several seconds apart.
const MOST_PINGS: usize = 4;

pub struct Socket {
    pub raw: WebSocket<PulsingStream>,
    /// Every message that [`Self::next`] has read.
    pub received: Vec<String>,
}

impl Client {
    /// Gives the HTTP status if the server refuses.
    pub fn try_socket(&self, query: &str) -> Result<Socket, u16> {
        self.connect(query).map_err(|status| status.expect("the server answers"))
    }

    /// Gives no status if the server has gone.
    pub fn connect(&self, query: &str) -> Result<Socket, Option<u16>> {
        let mut request =
            format!("ws://{}/api/v1/live{query}", self.address).into_client_request().unwrap();
        for (name, value) in &self.headers {
            request
                .headers_mut()
                .insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        }
        let stream = TcpStream::connect(&self.address).map_err(|_| None)?;
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        match tungstenite::client(request, PulsingStream::new(stream)) {
            Ok((mut raw, _)) => {
                raw.get_mut().start_pulse();
                Ok(Socket { raw, received: Vec::new() })
            }
            Err(HandshakeError::Failure(Error::Http(reply))) => Err(Some(reply.status().as_u16())),
            Err(_) => Err(None),
        }
    }

    /// A socket that has asked for a battle.
    pub fn queue(&self) -> Socket {
        let mut socket = self.socket();
        socket.say("queue");
        socket
    }

    pub fn socket(&self) -> Socket {
        self.try_socket("").unwrap()
    }
}

impl Socket {
    pub fn send(&mut self, message: Value) {
        self.raw.send(Message::text(message.to_string())).unwrap();
    }

    pub fn say(&mut self, kind: &str) {
        self.send(json!({ "type": kind }));
    }

    /// From now on it answers pings only while it is read.
    pub fn fall_silent(&mut self) {
        self.raw.get_mut().stop_pulse();
    }

    /// Like [`Self::next`], for a server that may be killed meanwhile. It gives up if only pings come,
    /// and the server pings only a silent socket.
    pub fn try_next(&mut self) -> Option<Value> {
        self.fall_silent();
        let mut frames = std::iter::from_fn(|| self.raw.read().ok()).take(MOST_PINGS);
        frames.find_map(|it| it.is_text().then(|| serde_json::from_slice(&it.into_data()).unwrap()))
    }

    /// The next message. A close is `{"type": "closed", "code": …}`.
    pub fn next(&mut self) -> Value {
        loop {
            match self.raw.read().unwrap() {
                Message::Text(text) => {
                    self.received.push(text.to_string());
                    return serde_json::from_str(&text).unwrap();
                }
                Message::Close(frame) => {
                    return json!({ "type": "closed", "code": frame.map(|it| u16::from(it.code)) });
                }
                _ => {}
            }
        }
    }

    /// Passes over messages until one of these types comes.
    #[track_caller]
    pub fn until(&mut self, kinds: &str) -> Value {
        loop {
            let message = self.next();
            if kinds.split(' ').any(|kind| message["type"] == kind) {
                return message;
            }
            assert!(message["type"] != "closed" && message["type"] != "error", "{message}");
        }
    }

    pub fn answer(&mut self, word: &Value, is_right: bool) {
        self.send(json!({ "type": "answer", "index": word["index"], "text": if is_right { word["text"].as_str() } else { Some("x") } }));
    }

    /// Answers this many words as they come, and returns them.
    pub fn play(&mut self, count: usize, is_right: bool) -> Vec<String> {
        let mut answer = |_| {
            let word = self.until("word");
            self.answer(&word, is_right);
            word["text"].as_str().unwrap().to_owned()
        };
        (0..count).map(&mut answer).collect()
    }

    /// Closes it properly, and waits for the server to agree.
    pub fn close(mut self) {
        self.raw.close(None).unwrap();
        while self.raw.read().is_ok() {}
    }
}
