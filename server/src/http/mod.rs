//! Everything that the server answers.

mod problem;
mod site;

use axum::extract::State;
use axum::http::{HeaderValue, header};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use tower_http::set_header::SetResponseHeaderLayer;

use crate::store::Store;
use problem::Problem;
pub use site::site;

/// The API, with `site` behind it for every other path.
pub fn router(store: Store, site: Router) -> Router {
    let always =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    Router::new()
        .route("/healthz", get(health))
        .nest("/api", Router::new().fallback(async || Problem::NotFound))
        .with_state(store)
        .fallback_service(site)
        .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(always(header::REFERRER_POLICY, "same-origin"))
}

async fn health(State(store): State<Store>) -> Result<Json<Value>, Problem> {
    store.check().await?;
    Ok(Json(json!({ "status": "ok" })))
}
