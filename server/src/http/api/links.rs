//! Links that carry a list to the static site.

use axum::Json;
use shared::api::{ListLink, NewListLink};
use shared::message::Code;
use utoipa_axum::routes;

use crate::http::app::{App, Routes};
use crate::http::extract::Body;
use crate::http::problem::Reply;
use crate::static_site;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(make_link))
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
