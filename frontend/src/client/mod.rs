//! Calls to the server's API.

pub mod addresses;
pub mod remote;
pub mod scores;
pub mod session;

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use shared::api::{Problem, Skipped};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Response};
use yew::AttrValue;

use crate::engine::json;
use crate::i18n::{T, t, translate};

const PATIENCE_MS: u32 = 10_000;

/// Why something was not done. It is put into words when shown, in whichever language is in use.
#[derive(Clone, PartialEq)]
pub enum Failure {
    Refused(Rc<Problem>),
    /// The browser's own finding, such as that the server is out of reach.
    Local(T),
}

pub type Outcome<R> = Result<R, Failure>;

impl Failure {
    pub fn text(&self) -> AttrValue {
        match self {
            // Its detail quotes a line, which the page lists for itself.
            Self::Refused(problem) if !problem.skipped.is_empty() => t(T::NoUsableWord),
            Self::Refused(problem) => translate(&problem.code, &problem.args, &problem.detail),
            Self::Local(text) => t(*text),
        }
    }

    pub fn skipped(&self) -> &[Skipped] {
        if let Self::Refused(problem) = self { &problem.skipped } else { &[] }
    }

    pub fn code(&self) -> &str {
        if let Self::Refused(problem) = self { &problem.code } else { "" }
    }
}

/// The address of a route, relative to the base.
pub fn url(path: &str) -> String {
    format!("api/v1/{path}")
}

/// Makes text safe as one part of a path, or as a parameter's value.
pub fn encode(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

/// `path` with those of the parameters that are not blank.
pub fn with_query(path: &str, parameters: &[(&str, &str)]) -> String {
    parameters.iter().filter(|(_, value)| !value.is_empty()).fold(
        path.into(),
        |path, (name, value)| {
            format!("{path}{}{name}={}", if path.contains('?') { '&' } else { '?' }, encode(value))
        },
    )
}

/// Sends text, a file or null, and gives the reply's JSON.
pub async fn send(method: &str, path: &str, body: JsValue) -> Outcome<JsValue> {
    fetch(method, path, body, JsValue::NULL).await
}

/// Like [`send`], but gives up on a connection that has gone quiet, so that play can try again.
pub async fn send_promptly(method: &str, path: &str, body: JsValue) -> Outcome<JsValue> {
    send_within(PATIENCE_MS, method, path, body).await
}

pub async fn send_within(ms: u32, method: &str, path: &str, body: JsValue) -> Outcome<JsValue> {
    let controller = AbortController::new().unwrap_throw();
    let signal = controller.signal().into();
    let _deadline = Timeout::new(ms, move || controller.abort());
    fetch(method, path, body, signal).await
}

async fn fetch(method: &str, path: &str, body: JsValue, signal: JsValue) -> Outcome<JsValue> {
    let unreachable = |_| Failure::Local(T::Unreachable);
    let init = json::object(&[("method", method.into()), ("body", body), ("signal", signal)]);
    let sent = window().fetch_with_str_and_init(&url(path), init.unchecked_ref());
    let response: Response = JsFuture::from(sent).await.map_err(unreachable)?.into();
    let text = JsFuture::from(response.text().unwrap_throw()).await.map_err(unreachable)?;
    let reply = JSON::parse(&text.as_string().unwrap_or_default()).unwrap_or_default();
    if response.ok() {
        return Ok(reply);
    }
    let problem: Problem = decode(reply)?;
    if problem.code == "sign_in_needed" {
        session::set_user(None);
    }
    Err(Failure::Refused(problem.into()))
}

/// Makes a change, after which whatever is on show is fetched again.
pub fn write(
    method: &str,
    path: &str,
    body: &impl Serialize,
) -> impl Future<Output = Outcome<JsValue>> {
    async fn write_json(method: &str, path: &str, body: JsValue) -> Outcome<JsValue> {
        let reply = send(method, path, to_text(&body)).await?;
        remote::reload();
        Ok(reply)
    }
    write_json(method, path, json::from_rust(body))
}

pub fn to_text(body: &JsValue) -> JsValue {
    JSON::stringify(body).unwrap_throw().into()
}

pub fn decode<R: DeserializeOwned>(reply: JsValue) -> Outcome<R> {
    json::to_rust(reply).ok_or(Failure::Local(T::BadReply))
}
