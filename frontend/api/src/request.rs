//! Sending a request and reading its reply.

use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::JSON;
use platform::i18n::{self, T};
use platform::{json, site};
use serde::Serialize;
use serde::de::DeserializeOwned;
use shared::api::Problem;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Response};

use crate::{Api, ApiResult, Failure};

const PROMPT_TIMEOUT_MS: u32 = 10_000;
const UPLOAD_TIMEOUT_MS: u32 = 60_000;
/// A browser refuses requests that outlive their page once they come to 64 KiB in all.
const MOST_KEPT_ALIVE: usize = 60_000;

/// The address of a route, relative to the base.
pub fn url(path: &str) -> String {
    format!("api/v1/{path}")
}

/// The address of a word's recording or picture, relative to the base.
pub fn media_url(path: &str) -> &str {
    path.trim_start_matches('/')
}

pub fn to_text(body: &JsValue) -> JsValue {
    JSON::stringify(body).unwrap_throw().into()
}

/// A request's body.
pub fn body(value: &impl Serialize) -> JsValue {
    to_text(&json::from_rust(value))
}

/// The address of a QR code of this text.
pub fn qr_url(text: &str) -> String {
    url(&platform::url::with_query("qr", &[("text", text)]))
}

pub fn decode<R: DeserializeOwned>(reply: JsValue) -> ApiResult<R> {
    json::to_rust(reply).ok_or(Failure::Local(T::BadReply))
}

impl Api {
    /// Sends text, a file or null, and gives the reply's JSON.
    pub async fn send(&self, method: &str, path: &str, body: JsValue) -> ApiResult<JsValue> {
        self.fetch(method, path, json::object(&[("body", body)])).await
    }

    /// Like [`Self::send`], but gives up on a connection that has gone quiet, so that play can try again.
    pub async fn send_promptly(
        &self,
        method: &str,
        path: &str,
        body: JsValue,
    ) -> ApiResult<JsValue> {
        self.fetch_within(PROMPT_TIMEOUT_MS, method, path, json::object(&[("body", body)])).await
    }

    /// Posts a run. Unless it is long, it arrives even if the page is closing.
    pub(crate) async fn upload(&self, path: &str, run: &JsValue) -> ApiResult<JsValue> {
        let body = to_text(run);
        let is_short = body.as_string().is_some_and(|it| it.len() <= MOST_KEPT_ALIVE);
        let init = json::object(&[("body", body), ("keepalive", is_short.into())]);
        self.fetch_within(UPLOAD_TIMEOUT_MS, "POST", path, init).await
    }

    async fn fetch_within(
        &self,
        ms: u32,
        method: &str,
        path: &str,
        init: JsValue,
    ) -> ApiResult<JsValue> {
        let controller = AbortController::new().unwrap_throw();
        json::set(&init, "signal", &controller.signal().into());
        let _deadline = Timeout::new(ms, move || controller.abort());
        self.fetch(method, path, init).await
    }

    /// Makes a change, after which whatever is on show is fetched again.
    pub fn write(
        &self,
        method: &str,
        path: &str,
        body: &impl Serialize,
    ) -> impl Future<Output = ApiResult<JsValue>> {
        self.write_json(method, path, json::from_rust(body))
    }

    /// The part of [`Self::write`] that is the same for every type of body, and so is compiled once.
    async fn write_json(&self, method: &str, path: &str, body: JsValue) -> ApiResult<JsValue> {
        let reply = self.send(method, path, to_text(&body)).await?;
        self.reload();
        Ok(reply)
    }

    /// `init` has the options that differ from request to request.
    async fn fetch(&self, method: &str, path: &str, init: JsValue) -> ApiResult<JsValue> {
        let unreachable =
            |_| Failure::Local(if site::has_server() { T::Unreachable } else { T::NoConnection });
        let headers = json::object(&[("accept-language", i18n::language().into())]);
        if self.is_unattended() {
            json::set(&headers, "recess-unattended", &"true".into());
        }
        json::set(&init, "method", &method.into());
        json::set(&init, "headers", &headers);
        // A static site's stand-in has a `fetch` of its own.
        let host = if site::has_server() { window() } else { site::device().unchecked_into() };
        let sent = host.fetch_with_str_and_init(&url(path), init.unchecked_ref());
        let response: Response = JsFuture::from(sent).await.map_err(unreachable)?.into();
        let text = JsFuture::from(response.text().unwrap_throw()).await.map_err(unreachable)?;
        let reply = JSON::parse(&text.as_string().unwrap_or_default()).unwrap_or_default();
        if response.ok() {
            return Ok(reply);
        }
        let problem: Problem = decode(reply)?;
        if problem.code == "sign_in_needed" {
            self.set_user(None);
        }
        i18n::fetch_messages().await;
        Err(Failure::Refused(problem.into()))
    }
}
