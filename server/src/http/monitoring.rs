//! `/healthz` and `/metrics`.

use std::time::UNIX_EPOCH;

use axum::Json;
use axum::http::header;
use axum::response::IntoResponse;
use serde_json::{Value, json};

use super::app::App;
use super::caller::Admin;
use super::problem::Reply;

const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub async fn health(app: App) -> Reply<Json<Value>> {
    app.health.check(&app.store).await?;
    Ok(Json(json!({ "status": "ok" })))
}

pub async fn metrics(app: App, Admin(admin): Admin) -> Reply<impl IntoResponse> {
    let (live, folder) = (app.live.overview(admin.viewer()).await?, &app.config.storage.folder);
    let backed_up = folder.backups().first().and_then(|it| it.made.duration_since(UNIX_EPOCH).ok());
    let gauges = [
        (
            "connections",
            "Open connections, sockets included",
            app.limiters.connections.count().into(),
        ),
        ("sockets", "Open WebSockets", app.limiters.sockets.count().into()),
        ("players_waiting", "Players in the queue for a battle", live.waiting.into()),
        ("battles", "Battles under way", live.battles.into()),
        ("rooms", "Open rooms", app.live.rooms.count() as u64),
        ("database_bytes", "The database's size", app.store.size_in_bytes().await.unwrap_or(0)),
        (
            "backup_timestamp_seconds",
            "When the newest backup was made",
            backed_up.unwrap_or_default().as_secs(),
        ),
    ];
    Ok(([(header::CONTENT_TYPE, CONTENT_TYPE)], app.metrics.encode(&gauges)))
}
