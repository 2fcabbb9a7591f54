//! How phones find the server.

use axum::Json;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use shared::accounts::Role;
use shared::api::{AddressChange, Addresses};
use shared::message::Code;
use utoipa::IntoParams;
use utoipa_axum::routes;

use crate::http::address::Address;
use crate::http::app::{App, Routes};
use crate::http::caller::Admin;
use crate::http::extract::{Body, Query};
use crate::http::problem::Reply;
use crate::http::public_url::PublicUrl;
use crate::network::{self, Interface};
use crate::privacy::Viewer;

const MAX_QR_BYTES: usize = 300;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_addresses, change_addresses)).routes(routes!(draw_qr_code))
}

impl App {
    /// The server's addresses, with the details that only an admin sees.
    async fn addresses(&self) -> Reply<Addresses> {
        let notes = self.store.address_notes().await?;
        let interfaces = network::interfaces(notes.interface.as_deref());
        let chosen =
            interfaces.first().is_some_and(|it| Some(&it.name) == notes.interface.as_ref());
        let items = match &self.config.public_url {
            Some(url) => vec![url.to_string()],
            None => {
                network::urls(self.config.bound, interfaces.into_iter().map(|it| it.ip).collect())
            }
        };
        let on_old_slips =
            notes.slips_address.filter(|old| items.first().is_some_and(|now| now != old));
        let public = self
            .config
            .public_url
            .as_ref()
            .is_some_and(|it| network::is_on_internet(&it.to_string()));
        Ok(Addresses {
            total: items.len() as u32,
            items,
            chosen,
            on_old_slips,
            public,
            static_site_is_public: notes
                .static_site
                .as_deref()
                .is_some_and(network::is_on_internet),
            static_site: notes.static_site,
        })
    }

    /// Remembers the address that new password slips carry, unless older ones carry another.
    pub(super) async fn note_slips(&self) -> Reply<()> {
        let Addresses { items, on_old_slips, .. } = self.addresses().await?;
        if let (Some(address), None) = (items.first(), on_old_slips) {
            self.store.set_slips_address(Some(address)).await?;
        }
        Ok(())
    }
}

/// List the addresses at which other devices reach the server
///
/// That is the public URL, if it has one. Otherwise anyone but a teacher or an admin gets them only on the server's own machine.
#[utoipa::path(get, path = "/addresses", tag = "Server",
    responses((status = 200, description = "The addresses", body = Addresses)))]
async fn list_addresses(
    app: App,
    viewer: Viewer,
    Address(peer): Address,
    headers: HeaderMap,
) -> Reply<Json<Addresses>> {
    let mut addresses = app.addresses().await?;
    if app.config.public_url.is_none() {
        let host = headers.get(header::HOST).and_then(|it| it.to_str().ok()).unwrap_or_default();
        // A school's own network may have a name that looks public, so the caller must have come from outside too.
        addresses.public = [format!("http://{host}/"), network::url(peer, 80)]
            .iter()
            .all(|it| network::is_on_internet(it));
    }
    if viewer.actor.is_some_and(|it| it.role == Role::Teacher) {
        addresses.on_old_slips = None;
    } else if !viewer.is_admin() {
        let is_proxied =
            ["forwarded", "x-forwarded-for"].iter().any(|&it| headers.contains_key(it));
        let may_know = app.config.public_url.is_some() || peer.is_loopback() && !is_proxied;
        addresses.items.retain(|_| may_know);
        addresses =
            Addresses { total: addresses.items.len() as u32, on_old_slips: None, ..addresses };
    }
    Ok(Json(addresses))
}

/// Choose the address for QR codes and slips, dismiss the warning about old slips, or name the static site
#[utoipa::path(patch, path = "/addresses", tag = "Server", security(("token" = ["admin"])),
    request_body = AddressChange, responses((status = 200, description = "The addresses", body = Addresses)))]
async fn change_addresses(
    app: App,
    _: Admin,
    Body(change): Body<AddressChange>,
) -> Reply<Json<Addresses>> {
    if let Some(typed) = change.static_site {
        let site = Some(typed.trim())
            .filter(|it| !it.is_empty())
            .map(PublicUrl::of_static_site)
            .transpose()?;
        app.store.name_static_site(site.map(|it| it.to_string())).await?;
    }
    if let Some(url) = change.choose {
        let is_meant = |it: &Interface| network::url(it.ip, app.config.bound.port()) == url;
        let interface = network::interfaces(None).into_iter().find(is_meant);
        app.store.choose_interface(interface.map(|it| it.name).as_deref()).await?;
    }
    if change.forget_old_slips {
        app.store
            .set_slips_address(app.addresses().await?.items.first().map(String::as_str))
            .await?;
    }
    Ok(Json(app.addresses().await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct QrQuery {
    /// What the code says, in up to 300 bytes.
    text: String,
}

/// Draw a QR code
#[utoipa::path(get, path = "/qr", tag = "Server", params(QrQuery),
    responses((status = 200, description = "The code", body = String, content_type = "image/svg+xml")))]
async fn draw_qr_code(Query(QrQuery { text }): Query<QrQuery>) -> Reply<impl IntoResponse> {
    let code = (text.len() <= MAX_QR_BYTES).then(|| QrCode::new(text).ok()).flatten();
    let code = code.ok_or(Code::Invalid.with(format!("text has at most {MAX_QR_BYTES} bytes")))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()))
}
