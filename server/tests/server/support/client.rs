//! Someone who calls the API.

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

pub const PASSWORD: &str = "open sesame";
const BUFFER_BYTES: usize = 8192;

#[derive(Clone)]
pub struct Client {
    pub address: String,
    pub headers: Vec<(String, String)>,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Client {
    pub fn new(address: &str) -> Self {
        Self { address: address.into(), headers: Vec::new() }
    }

    /// The same caller, at a server that has restarted.
    pub fn at(&self, address: &str) -> Self {
        Self { address: address.into(), ..self.clone() }
    }

    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.into(), value.into()));
        client
    }

    pub fn with_token(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    pub fn with_cookies(&self, reply: &Reply) -> Self {
        let all = reply.headers.get_all("set-cookie").iter();
        let pairs: Vec<_> = all.filter_map(|it| it.to_str().unwrap().split(';').next()).collect();
        self.with("cookie", &pairs.join("; "))
    }

    /// `path` is below `/api/v1`, and may have spaces and Chinese.
    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.try_send(method, &format!("/api/v1{path}"), body).unwrap()
    }

    /// With a whole path. It fails if the server does not answer.
    pub fn try_send(
        &self,
        method: &str,
        path: &str,
        body: impl AsRef<[u8]>,
    ) -> Result<Reply, ureq::Error> {
        let path = percent_encoding::utf8_percent_encode(
            path,
            &const { percent_encoding::CONTROLS.add(b' ') },
        );
        let mut request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
        // Each request gets new buffers, and a debug build is slow to clear the default 256 KiB.
        let config = config.input_buffer_size(BUFFER_BYTES).output_buffer_size(BUFFER_BYTES);
        let agent = config.allow_non_standard_methods(true).build().new_agent();
        let (head, mut body) = agent.run(request.body(body.as_ref()).unwrap())?.into_parts();
        let bytes = body.with_config().read_to_vec()?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let json = serde_json::from_str(&text).unwrap_or_default();
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, bytes, text, json })
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "")
    }

    pub fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string())
    }

    pub fn patch(&self, path: &str, body: Value) -> Reply {
        self.send("PATCH", path, body.to_string())
    }

    pub fn put(&self, path: &str, body: Value) -> Reply {
        self.send("PUT", path, body.to_string())
    }

    pub fn sign_up(&self, username: &str, role: &str) -> Reply {
        self.post("/accounts", json!({ "username": username, "nickname": username, "password": PASSWORD, "role": role }))
    }

    pub fn sign_in(&self, username: &str, password: &str) -> Reply {
        self.post("/session", json!({ "username": username, "password": password }))
    }

    pub fn add(&self, word: &str) -> Reply {
        self.post("/words", json!({ "word": word }))
    }

    pub fn import(&self, query: &str, file: impl AsRef<[u8]>) -> Reply {
        self.send("POST", &format!("/bank/import?{query}"), file)
    }

    /// Returns the room's code.
    #[track_caller]
    pub fn open_room(&self, rules: Value) -> String {
        self.post("/live/rooms", rules).expect(201).string("code").into()
    }

    #[track_caller]
    pub fn attempt(&self, new: Value) -> Value {
        self.post("/attempts", new).expect(200).json
    }

    /// Answers the word that `attempt` was at.
    pub fn answer(&self, attempt: &Value, text: &str) -> Reply {
        let path = format!("/attempts/{}/answers", attempt["id"].as_str().unwrap());
        self.post(&path, json!({ "index": attempt["answered"], "text": text }))
    }

    /// Gets a whole attempt right, and returns its words and its last verdict.
    pub fn pass_attempt(&self, new: Value) -> (Vec<String>, Value) {
        let (mut words, mut verdict) = (Vec::new(), json!({ "attempt": self.attempt(new) }));
        while let Some(word) = verdict["attempt"]["card"]["word"].as_str() {
            words.push(word.to_owned());
            verdict = self.answer(&verdict["attempt"], word).expect(200).json;
        }
        (words, verdict)
    }

    /// One field of each item of a collection.
    #[track_caller]
    pub fn column(&self, path: &str, field: &str) -> Vec<String> {
        let page = self.get(path).expect(200).json;
        let text =
            |it: &Value| it[field].as_str().map_or_else(|| it[field].to_string(), Into::into);
        page["items"].as_array().unwrap().iter().map(text).collect()
    }
}

impl Reply {
    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Self {
        assert_eq!(
            (self.status, self.json["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.text
        );
        assert_eq!(self.header("content-type"), "application/problem+json");
        self
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |it| it.to_str().unwrap())
    }

    pub fn string(&self, field: &str) -> &str {
        self.json[field].as_str().unwrap()
    }
}
