//! The static site, and links that carry a list to it.

use axum::Json;
use axum::response::IntoResponse;
use shared::api::{ListLink, NewListLink};
use shared::message::Code;
use utoipa_axum::routes;

use super::replies::{File, download};
use crate::http::app::{App, Routes};
use crate::http::caller::Admin;
use crate::http::extract::Body;
use crate::http::problem::Reply;
use crate::static_site;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(make_link)).routes(routes!(download_static_site))
}

/// Make a link that carries some words to the static site
///
/// Nothing is stored. An admin names the site with `PATCH /addresses`.
#[utoipa::path(post, path = "/links", tag = "Lists", request_body = NewListLink,
    responses((status = 200, description = "The link", body = ListLink)))]
async fn make_link(app: App, Body(new): Body<NewListLink>) -> Reply<Json<ListLink>> {
    let site = app.store.address_notes().await?.static_site.ok_or(Code::SiteNotNamed)?;
    Ok(Json(static_site::link(&new.try_into()?, &site)?))
}

/// Download the static site
#[utoipa::path(get, path = "/static-site", tag = "Server", security(("token" = ["admin"])),
    responses((status = 200, description = "A zip of the folder to upload", body = File, content_type = "application/zip")))]
async fn download_static_site(app: App, _: Admin) -> Reply<impl IntoResponse> {
    let archive =
        app.exporters.run(static_site::zipped).await.map_err(|it| Code::Invalid.with(it))?;
    Ok((download("recess-site", "zip", "application/zip"), archive))
}
