//! The rules of this server.

use axum::Json;
use axum::extract::State;
use shared::api::{Settings, SettingsChange};
use utoipa_axum::routes;

use super::Routes;
use crate::http::App;
use crate::http::caller::Admin;
use crate::http::extract::Body;
use crate::http::problem::Reply;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_settings, edit_settings))
}

/// See the server's rules
#[utoipa::path(get, path = "/settings", tag = "Server",
    responses((status = 200, description = "The rules", body = Settings)))]
async fn get_settings(State(app): State<App>) -> Reply<Json<Settings>> {
    Ok(Json(app.store.settings().await?))
}

/// Open or close sign-up, or switch approval
#[utoipa::path(patch, path = "/settings", tag = "Server", security(("token" = ["admin"])),
    request_body = SettingsChange, responses((status = 200, description = "The rules", body = Settings)))]
async fn edit_settings(
    State(app): State<App>,
    _: Admin,
    Body(change): Body<SettingsChange>,
) -> Reply<Json<Settings>> {
    Ok(Json(app.store.change_settings(&change).await?))
}
