//! Copies of the whole database.

use std::time::UNIX_EPOCH;

use axum::Json;
use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use shared::api::{Backup, Backups};
use tokio_util::io::ReaderStream;
use utoipa_axum::routes;

use super::replies::{File, download};
use crate::backup;
use crate::http::app::{App, Routes};
use crate::http::caller::Admin;
use crate::http::problem::Reply;
use crate::store::StoreError;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_backups)).routes(routes!(download_backup))
}

/// List the backups in the server's data folder
#[utoipa::path(get, path = "/backups", tag = "Server", security(("token" = ["admin"])),
    responses((status = 200, description = "All of them, newest first", body = Backups)))]
async fn list_backups(app: App, _: Admin) -> Json<Backups> {
    let items = Vec::from_iter(app.config.storage.folder.backups().into_iter().map(|it| Backup {
        name: it.name,
        kilobytes: it.bytes.div_ceil(1000) as u32,
        created_at: it.made.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64,
    }));
    Json(Backups {
        total: items.len() as u32,
        items,
        restore_command: app.config.storage.restore_command(),
    })
}

/// Download a backup of everything, as it stands now
///
/// `recess restore FILE` puts it back.
#[utoipa::path(get, path = "/backups/now", tag = "Server", security(("token" = ["admin"])),
    responses((status = 200, description = "An SQLite database", body = File, content_type = "application/vnd.sqlite3")))]
async fn download_backup(app: App, _: Admin) -> Reply<impl IntoResponse> {
    // The copy is deleted once it is open, and so takes room only until it has been sent.
    let copy = backup::snapshot(&app.config.storage).await?;
    let file = tokio::fs::File::open(copy.path()).await.map_err(StoreError::from)?;
    let length = file.metadata().await.map_err(StoreError::from)?.len();
    let headers = download(&format!("recess-{}", app.today()), "db", "application/vnd.sqlite3");
    Ok((headers, [(header::CONTENT_LENGTH, length)], Body::from_stream(ReaderStream::new(file))))
}
