//! The rules of this server.

use axum::Json;
use shared::api::{Settings, SettingsChange};
use utoipa_axum::routes;

use crate::http::app::{App, Routes};
use crate::http::caller::Admin;
use crate::http::extract::Body;
use crate::http::problem::Reply;
use crate::live::Notice;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_settings, edit_settings))
}

/// See the server's rules
#[utoipa::path(get, path = "/settings", tag = "Server",
    responses((status = 200, description = "The rules", body = Settings)))]
async fn get_settings(app: App) -> Reply<Json<Settings>> {
    Ok(Json(app.store.settings().await?))
}

/// Change the server's rules
#[utoipa::path(patch, path = "/settings", tag = "Server", security(("token" = ["admin"])),
    request_body = SettingsChange, responses((status = 200, description = "The rules", body = Settings)))]
async fn edit_settings(
    app: App,
    _: Admin,
    Body(change): Body<SettingsChange>,
) -> Reply<Json<Settings>> {
    app.live.announce(Notice::Withdrawn(app.store.change_settings(&change).await?)).await;
    if let Some(is_allowed) = change.guest_hosts {
        app.live.announce(Notice::GuestHosts(is_allowed)).await;
    }
    Ok(Json(app.store.settings().await?))
}
