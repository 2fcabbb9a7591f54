//! What the server answers: the API, its documentation and the site.

mod admission;
mod api;
mod bodies;
mod caller;
mod connections;
mod cookies;
mod extract;
mod health;
mod metrics;
mod openapi;
mod problem;
mod proxies;
mod public_url;
mod reception;
mod site;

use std::net::SocketAddr;
use std::num::NonZero;
use std::ops::Deref;
use std::sync::Arc;
use std::thread::available_parallelism;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::get;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use shared::message::Code;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::csrf::CsrfLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::auth::{SecretHash, Throttle};
use crate::calendar;
use crate::folder::Folder;
use crate::limits::Limits;
use crate::live::Live;
use crate::store::Store;
use crate::workers::{Queued, Workers};
use admission::Admission;
pub use connections::serve;
use problem::Problem;
pub use proxies::Proxies;
pub use public_url::PublicUrl;
pub use site::site;

/// What is settled when the server starts.
pub struct Config {
    /// Where it listens.
    pub bound: SocketAddr,
    pub public_url: Option<PublicUrl>,
    pub proxies: Proxies,
    pub limits: Limits,
    pub folder: Folder,
    /// Where the day turns.
    pub zone: TimeZone,
    /// The code in the first-admin link, if one was printed.
    pub setup: Option<SecretHash>,
}

/// What every handler may use. Clones share it.
#[derive(Clone)]
pub struct App(Arc<Services>);

pub struct Services {
    config: Config,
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
    admission: Arc<Admission>,
    health: health::Health,
    metrics: metrics::Metrics,
}

impl Deref for App {
    type Target = Services;

    fn deref(&self) -> &Services {
        &self.0
    }
}

impl App {
    pub fn new(config: Config, store: Store, live: Live) -> Self {
        let hashers = Workers::new(available_parallelism().map_or(1, NonZero::get).min(4));
        let [importers, exporters, referees] = [1; 3].map(Workers::new);
        Self(Arc::new(Services {
            admission: Admission::start(&config.limits),
            config,
            store,
            live,
            hashers,
            importers,
            exporters,
            referees,
            uploaders: Queued::default(),
            throttle: Arc::default(),
            health: health::Health::default(),
            metrics: metrics::Metrics::new(),
        }))
    }

    fn today(&self) -> Date {
        calendar::today(&self.config.zone)
    }
}

/// The API, with `site` behind it for every other path.
pub fn router(app: &App, site: Router) -> anyhow::Result<Router> {
    let Config { public_url, limits, .. } = &app.config;
    let always =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    let refuse = |code| Problem::from(code).into_response();
    let own_origin = public_url.iter().map(PublicUrl::origin);
    let csrf = own_origin.into_iter().try_fold(CsrfLayer::new(), CsrfLayer::add_trusted_origin)?;

    let (api, docs) = openapi::describe(api::routes(limits), public_url.as_ref());
    let everything = api
        .route("/healthz", get(health::report))
        .route("/metrics", get(metrics::report))
        .method_not_allowed_fallback(async || Problem::from(Code::MethodNotAllowed))
        .nest("/api", Router::new().fallback(async || Problem::from(Code::NotFound)))
        .layer(from_fn_with_state(bodies::Buffer::new(limits), bodies::give))
        .layer(csrf.with_rejection_response(move |_| refuse(Code::CrossSite)))
        .layer(always(header::CACHE_CONTROL, "no-store"))
        .with_state(app.clone())
        .merge(docs)
        .fallback_service(site)
        .layer(CatchPanicLayer::custom(move |_| refuse(Code::ServerFault)))
        .layer(from_fn_with_state(app.clone(), reception::receive))
        .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(always(header::REFERRER_POLICY, "same-origin"));
    Ok(match public_url.clone() {
        // A layer of the same router would come too late to change the route.
        Some(url) => Router::new()
            .fallback_service(everything)
            .layer(from_fn_with_state(url, public_url::below)),
        None => everything,
    })
}
