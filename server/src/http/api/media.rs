//! Words' recordings and pictures.

use axum::Json;
use axum::body::Bytes;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum_extra::TypedHeader;
use axum_extra::headers::{AcceptRanges, ContentRange, HeaderMapExt, Range};
use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};
use shared::api::{BankWord, MAX_CLIP_BYTES, Page};
use shared::message::Code;
use tower_http::compression::CompressionLayer;
use utoipa_axum::routes;

use super::replies::File;
use crate::builtin::media;
use crate::http::app::{App, Routes};
use crate::http::bodies::BodyLimits;
use crate::http::caller::Setter;
use crate::http::extract::{self, Path, Query};
use crate::http::problem::Reply;
use crate::limits::{Limit, Limits};
use crate::privacy::Viewer;
use crate::store::{Clip, Paging};

/// The kinds of recording that every supported browser plays, by their extensions.
const SOUND_TYPES: [(&str, &str); 3] =
    [("mp3", "audio/mpeg"), ("m4a", "audio/mp4"), ("wav", "audio/wav")];
/// A recording's name changes with its content.
const FOR_GOOD: &str = "public, max-age=31536000, immutable";
/// A list's own recording must stop being served when its owner is stopped, so no proxy may keep it.
const FOR_ONE_BROWSER: &str = "private, max-age=31536000, immutable";

pub fn routes() -> Routes {
    let pictures = Routes::new().routes(routes!(get_picture)).layer(CompressionLayer::new());
    pictures.routes(routes!(get_audio)).routes(routes!(list_unrecorded))
}

pub fn upload_route(limits: &Limits) -> Routes {
    let routes = extract::buffer_bodies(Routes::new().routes(routes!(set_clip, delete_clip)));
    let (max_bytes, too_large) = (MAX_CLIP_BYTES, extract::too_large(MAX_CLIP_BYTES));
    BodyLimits { max_bytes, too_large, time_limit: Limit::UploadSeconds }.apply(routes, limits)
}

/// Hear a word
///
/// A word's `audio` leads here.
#[utoipa::path(get, path = "/audio/{name}", tag = "Words",
    responses((status = 200, description = "The recording", content((File = "audio/mpeg"), (File = "audio/mp4"), (File = "audio/wav")))))]
async fn get_audio(
    app: App,
    viewer: Viewer,
    Path(name): Path<String>,
    request: Request,
) -> Reply<Response> {
    let range = request.headers().typed_get();
    let (_, kind) = SOUND_TYPES
        .into_iter()
        .find(|(extension, _)| name.ends_with(extension))
        .ok_or(Code::MediaNotFound)?;
    let (content, caching) = match media::recording_file(&name) {
        Some(content) => (content.into(), FOR_GOOD),
        None => (app.store.clip(viewer, &name).await?.into(), FOR_ONE_BROWSER),
    };
    let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, caching)];
    Ok((headers, TypedHeader(AcceptRanges::bytes()), part_of(content, range)).into_response())
}

/// Safari plays a file only from a server that answers ranges.
fn part_of(content: Bytes, range: Option<Range>) -> Response {
    let length = content.len() as u64;
    let wanted = range
        .and_then(|it| ContentRange::bytes(it.satisfiable_ranges(length).next()?, length).ok());
    match wanted
        .as_ref()
        .and_then(ContentRange::bytes_range)
        .filter(|&(first, last)| first <= last && last < length)
    {
        Some((first, last)) => {
            let part = content.slice(first as usize..=last as usize);
            (StatusCode::PARTIAL_CONTENT, wanted.map(TypedHeader), part).into_response()
        }
        None => content.into_response(),
    }
}

/// See a word's picture
///
/// A word's `picture` leads here.
#[utoipa::path(get, path = "/pictures/{name}", tag = "Words",
    responses((status = 200, description = "The picture", body = File, content_type = "image/svg+xml")))]
async fn get_picture(Path(name): Path<String>) -> Reply<impl IntoResponse> {
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, FOR_GOOD)];
    Ok((headers, media::picture_file(&name).ok_or(Code::MediaNotFound)?))
}

/// See which of a list's words have no recording
#[utoipa::path(get, path = "/lists/{name}/unrecorded", tag = "Lists", security(("token" = ["setter"])), params(Paging),
    responses((status = 200, description = "In the list's order", body = Page<BankWord>)))]
async fn list_unrecorded(
    app: App,
    Setter(caller): Setter,
    Path(name): Path<String>,
    Query(paging): Query<Paging>,
) -> Reply<Json<Page<BankWord>>> {
    // It reads the whole list, as an export does.
    let _worker = app.exporters.acquire().await;
    Ok(Json(app.store.unrecorded(caller.viewer(), &name, paging).await?))
}

/// Give a word of my list a recording
///
/// The body is an MP3, M4A or WAV file of up to 400 kB, whatever its `Content-Type`.
#[utoipa::path(put, path = "/lists/{name}/words/{word}/audio", tag = "Lists", security(("token" = ["setter"])),
    request_body(content = File, content_type = "application/octet-stream"),
    responses((status = 200, description = "The word", body = BankWord)))]
async fn set_clip(
    app: App,
    Setter(caller): Setter,
    Path((name, word)): Path<(String, String)>,
    content: Bytes,
) -> Reply<Json<BankWord>> {
    let extension = match infer::get(&content).map(|kind| kind.extension()) {
        // Android's recorders mark their M4A files as plain MP4.
        Some("m4a" | "mp4") => "m4a",
        Some(extension @ ("mp3" | "wav")) => extension,
        _ => return Err(Code::ClipUnplayable.into()),
    };
    let hash = HEXLOWER.encode(&Sha256::digest(&content)[..16]);
    let clip = Clip {
        name: format!("{}{hash}.{extension}", shared::words::media::OWN),
        content: content.into(),
    };
    app.store.set_clip(caller.actor, &name, &word, Some(clip)).await?;
    Ok(Json(app.store.word(caller.viewer(), &word, Some(&name)).await?))
}

/// Delete my list's recording of a word
#[utoipa::path(delete, path = "/lists/{name}/words/{word}/audio", tag = "Lists", security(("token" = ["setter"])),
    responses((status = 204, description = "The word has its built-in recording, or none")))]
async fn delete_clip(
    app: App,
    Setter(caller): Setter,
    Path((name, word)): Path<(String, String)>,
) -> Reply<StatusCode> {
    app.store.set_clip(caller.actor, &name, &word, None).await?;
    Ok(StatusCode::NO_CONTENT)
}
