//! The parts of a request, with a [`Problem`] that names whatever is wrong in them.

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, PathRejection};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use serde_json::Value;
use shared::message::{Code, Message};

use super::app::Routes;
use super::crowd::Crowd;
use super::problem::{Problem, Reply};
use axum::extract::State;
use axum::middleware::map_request_with_state;
use tokio_util::sync::CancellationToken;

pub const MAX_JSON_BYTES: usize = 100_000;
/// Bodies that have not all arrived. A phone's takes a fraction of a second.
const MOST_BODIES_AWAITED: usize = 1000;
const MAX_PARAMETER_BYTES: usize = 1000;
/// Parameters whose values are keywords, in which case does not matter.
const KEYWORDS: [&str; 6] = ["sort", "order", "role", "format", "mode", "period"];

async fn read(request: Request) -> Reply<Bytes> {
    Bytes::from_request(request, &()).await.map_err(|it| unreadable(&it, MAX_JSON_BYTES))
}

pub fn unreadable(rejection: &BytesRejection, limit: usize) -> Problem {
    match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => too_large(limit),
        _ => Code::Malformed.with(rejection.body_text()),
    }
    .into()
}

pub fn too_large(limit: usize) -> Message {
    Code::RequestTooLarge.with(format!("{} KB", limit / 1000))
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Reply<T> {
    // PowerShell and Notepad put a byte order mark in front.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let value: Value = serde_json::from_slice(if bytes.is_empty() { b"{}" } else { bytes })
        .map_err(|error| Code::Malformed.with(format!("it is not JSON in UTF-8 ({error})")))?;
    // Serde would also take a list of the fields' values.
    if !value.is_object() {
        return Err(Code::Invalid.with("it must be a JSON object").into());
    }
    Ok(serde_path_to_error::deserialize(value).map_err(|it| Code::Invalid.with(it))?)
}

/// Waits for the whole body before the caller is identified. Otherwise a request held open could
/// outlive a ban or a new password.
pub fn buffer_bodies(routes: Routes) -> Routes {
    routes.layer(map_request_with_state(Crowd::of_at_most(MOST_BODIES_AWAITED), buffer_body))
}

async fn buffer_body(State(waiting): State<Crowd>, request: Request) -> Reply<Request> {
    let pushed_out = CancellationToken::new();
    let _place = waiting.join(&pushed_out);
    let (head, body) = request.into_parts();
    let reading = pushed_out.run_until_cancelled(read(Request::from_parts(head.clone(), body)));
    let bytes = reading.await.ok_or(Code::ServerBusy)??;
    Ok(Request::from_parts(head, bytes.into()))
}

/// A JSON body, whatever its `Content-Type` says. No body at all counts as `{}`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync + Send> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Reply<Self> {
        parse(&read(request).await?).map(Self)
    }
}

/// The query string. A parameter left blank counts as left out.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        let query = parts.uri.query().unwrap_or_default();
        Self::from_pairs(form_urlencoded::parse(query.as_bytes()).into_owned())
    }
}

impl<T: DeserializeOwned> Query<T> {
    pub fn from_pairs(pairs: impl IntoIterator<Item = (String, String)>) -> Reply<Self> {
        let mut query = form_urlencoded::Serializer::new(String::new());
        for (name, value) in pairs.into_iter().filter(|(_, value)| !value.is_empty()) {
            if value.len() > MAX_PARAMETER_BYTES {
                return Err(Code::Invalid.with(format!("{name} is too long")).into());
            }
            let is_keyword = KEYWORDS.contains(&name.as_str());
            query.append_pair(&name, &if is_keyword { value.to_lowercase() } else { value });
        }
        let query = query.finish();
        let fields = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
        Ok(Self(serde_path_to_error::deserialize(fields).map_err(|it| Code::Invalid.with(it))?))
    }
}

/// The variable parts of the path.
#[derive(FromRequestParts)]
#[from_request(via(axum::extract::Path), rejection(Problem))]
pub struct Path<T>(pub T);

impl From<PathRejection> for Problem {
    fn from(_: PathRejection) -> Self {
        Code::NotFound.into()
    }
}
