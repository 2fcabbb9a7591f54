use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::store::StoreError;

/// A failed request, answered with an RFC 9457 problem document whose `code` never changes.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// No such route.
    #[error("There is nothing at this address.")]
    NotFound,
    /// The database failed.
    #[error("The database is not answering.")]
    Store(#[from] StoreError),
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, code) = match &self {
            Self::NotFound => (StatusCode::NOT_FOUND, "not_found"),
            Self::Store(cause) => {
                eprintln!("recess: the database failed: {cause}");
                (StatusCode::SERVICE_UNAVAILABLE, "database_unavailable")
            }
        };
        let document = json!({
            "status": status.as_u16(),
            "title": status.canonical_reason(),
            "code": code,
            "detail": self.to_string(),
        });
        (status, [(header::CONTENT_TYPE, "application/problem+json")], Json(document))
            .into_response()
    }
}
