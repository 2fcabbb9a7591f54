//! Kinds of reply that several resources give.

use axum::Json;
use axum::body::Bytes;
use axum::http::{HeaderName, StatusCode, header};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use utoipa::ToSchema;

pub const CSV: &str = "text/csv; charset=utf-8";

pub type Created<T> = (StatusCode, Json<T>);

/// A file's content, as the documentation shows it.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct File(pub Bytes);

pub fn created<T>(body: T) -> Created<T> {
    (StatusCode::CREATED, Json(body))
}

/// The headers that make a browser save the reply as a file.
pub fn download(name: &str, extension: &str, content_type: &str) -> [(HeaderName, String); 2] {
    let name = utf8_percent_encode(name, NON_ALPHANUMERIC);
    let disposition =
        format!("attachment; filename=\"recess.{extension}\"; filename*=UTF-8''{name}.{extension}");
    [(header::CONTENT_TYPE, content_type.into()), (header::CONTENT_DISPOSITION, disposition)]
}
