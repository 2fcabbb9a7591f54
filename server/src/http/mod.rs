//! What the server answers: the API, its documentation and the site.

mod api;
mod caller;
mod cookies;
mod extract;
mod openapi;
mod problem;
mod site;

use std::net::SocketAddr;
use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Json, Router};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde_json::{Value, json};
use shared::message::Code;
use tower_http::csrf::CsrfLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::auth::{SecretHash, Throttle};
use crate::calendar;
use crate::live::Live;
use crate::store::Store;
use crate::workers::{Queued, Workers};
use problem::{Problem, Reply};
pub use site::site;

/// What every handler may use.
#[derive(Clone)]
pub struct App {
    store: Store,
    live: Live,
    /// For passwords, which take 19 MiB each.
    hashers: Workers,
    /// An import may take ten times that.
    importers: Workers,
    /// So may an export, and since anyone can ask for one, they wait apart.
    exporters: Workers,
    /// Runs are played one at a time, which leaves the other cores to battles.
    referees: Workers,
    uploaders: Queued,
    throttle: Arc<Throttle>,
    /// The code in the first-admin link, if one was printed.
    setup: Option<SecretHash>,
    /// Where the server listens.
    bound: SocketAddr,
    /// Where the day turns.
    zone: TimeZone,
}

impl App {
    pub fn new(
        store: Store,
        live: Live,
        bound: SocketAddr,
        setup: Option<SecretHash>,
        zone: TimeZone,
    ) -> Self {
        let hashers = Workers::new(available_parallelism().map_or(1, NonZero::get).min(4));
        let [importers, exporters, referees] = [1; 3].map(Workers::new);
        Self {
            store,
            live,
            hashers,
            importers,
            exporters,
            referees,
            uploaders: Queued::default(),
            throttle: Arc::default(),
            setup,
            bound,
            zone,
        }
    }

    fn today(&self) -> Date {
        calendar::today(&self.zone)
    }
}

/// The API, with `site` behind it for every other path.
pub fn router(app: App, site: Router) -> Router {
    let always =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    let refuse_cross_site = |_| Problem::from(Code::CrossSite).into_response();
    let (api, docs) = openapi::describe(api::routes());
    let api = api
        .method_not_allowed_fallback(async || Problem::from(Code::MethodNotAllowed))
        .nest("/api", Router::new().fallback(async || Problem::from(Code::NotFound)))
        .layer(DefaultBodyLimit::max(extract::MAX_JSON_BYTES))
        .layer(CsrfLayer::new().with_rejection_response(refuse_cross_site))
        .layer(always(header::CACHE_CONTROL, "no-store"));
    api.route("/healthz", get(health))
        .with_state(app)
        .merge(docs)
        .fallback_service(site)
        .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(always(header::REFERRER_POLICY, "same-origin"))
}

async fn health(State(app): State<App>) -> Reply<Json<Value>> {
    app.store.check().await?;
    Ok(Json(json!({ "status": "ok" })))
}
