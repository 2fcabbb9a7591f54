//! What the server answers: the API, its documentation and the site.

mod address;
mod api;
mod app;
mod bodies;
mod caller;
mod connections;
mod cookies;
mod crowd;
mod extract;
mod forwarding;
mod health;
mod lanes;
mod limiters;
mod metrics;
mod monitoring;
mod openapi;
mod passwords;
mod problem;
mod proxies;
mod public_url;
mod request_log;
mod site;
mod visitor;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::get;
use shared::message::Code;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::csrf::CsrfLayer;
use tower_http::set_header::SetResponseHeaderLayer;

pub use app::{App, Config};
pub use connections::serve;
use problem::Problem;
pub use proxies::Proxies;
pub use public_url::PublicUrl;
pub use site::site;

/// The API, with `site` behind it for every other path.
pub fn router(app: &App, site: Router) -> anyhow::Result<Router> {
    let Config { public_url, limits, .. } = &app.config;
    let always =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    let refuse = |code| Problem::from(code).into_response();
    let own_origin = public_url.iter().map(PublicUrl::origin);
    let csrf = own_origin.into_iter().try_fold(CsrfLayer::new(), CsrfLayer::add_trusted_origin)?;

    let (api, docs) = openapi::describe(api::routes(app), public_url.as_ref());
    let everything = api
        .route("/healthz", get(monitoring::health))
        .route("/metrics", get(monitoring::metrics))
        .method_not_allowed_fallback(async || Problem::from(Code::MethodNotAllowed))
        .nest("/api", Router::new().fallback(async || Problem::from(Code::NotFound)))
        .layer(from_fn_with_state(bodies::MemoryBudget::new(limits), bodies::limit_response))
        .layer(csrf.with_rejection_response(move |_| refuse(Code::CrossSite)))
        .layer(SetResponseHeaderLayer::if_not_present(
            header::CACHE_CONTROL,
            HeaderValue::from_static("no-store"),
        ))
        .with_state(app.clone())
        .merge(docs)
        .fallback_service(site)
        .layer(CatchPanicLayer::custom(move |_| refuse(Code::ServerFault)))
        .layer(from_fn_with_state(app.clone(), request_log::handle))
        .layer(always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .layer(always(header::REFERRER_POLICY, "same-origin"));
    Ok(match public_url.clone() {
        // This needs an outer router, since a layer runs after its own router has chosen the route.
        Some(url) => Router::new()
            .fallback_service(everything)
            .layer(from_fn_with_state(url, public_url::strip_base_path)),
        None => everything,
    })
}
