//! How phones find the server.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use shared::api::Page;
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use crate::http::App;
use crate::http::caller::{Address, Caller};
use crate::http::extract::Query;
use crate::http::problem::Reply;
use crate::network;

const MAX_QR_BYTES: usize = 300;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_addresses)).routes(routes!(draw_qr_code))
}

/// List the addresses at which other devices reach the server
///
/// That is the public URL, if it has one. Otherwise anyone but an admin gets them only on the server's own machine.
#[utoipa::path(get, path = "/addresses", tag = "Server", security(("token" = ["player"])),
    responses((status = 200, description = "URLs, the likeliest first", body = Page<String>)))]
async fn list_addresses(
    State(app): State<App>,
    caller: Caller,
    Address(peer): Address,
    headers: HeaderMap,
) -> Json<Page<String>> {
    let is_proxied = ["forwarded", "x-forwarded-for"].iter().any(|&it| headers.contains_key(it));
    let may_know = caller.actor.is_admin() || peer.is_loopback() && !is_proxied;
    let items = match &app.config.public_url {
        Some(url) => vec![url.to_string()],
        None if may_know => network::urls(app.config.bound, network::interfaces()),
        None => Vec::new(),
    };
    Json(Page::whole(items))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Content {
    /// What the code says, in up to 300 bytes.
    text: String,
}

/// Draw a QR code
#[utoipa::path(get, path = "/qr", tag = "Server", security(("token" = ["player"])), params(Content),
    responses((status = 200, description = "The code", body = String, content_type = "image/svg+xml")))]
async fn draw_qr_code(
    _: Caller,
    Query(Content { text }): Query<Content>,
) -> Reply<impl IntoResponse> {
    let code = (text.len() <= MAX_QR_BYTES).then(|| QrCode::new(text).ok()).flatten();
    let code = code.ok_or(Code::Invalid.with(format!("text has at most {MAX_QR_BYTES} bytes")))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()))
}
