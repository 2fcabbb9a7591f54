//! The browser app's files: deep links, compression and caching.

mod embedded;
mod hints;
mod policy;
mod sockets;

use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result};
use axum::Router;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{Html, Response};
use axum::routing::get;
use tower_http::compression::CompressionLayer;
use tower_http::services::ServeDir;

use super::PublicUrl;
use crate::bundle;
use embedded::Embedded;
use hints::PreloadHints;
use policy::Policy;

/// Serves the site inside this binary. A debug build has none, and reads Trunk's output instead.
pub fn site(public_url: Option<&PublicUrl>) -> Result<Router> {
    let (page, mut files) = match bundle::text("index.html") {
        Some(page) => {
            let files =
                ServeDir::with_backend("", Embedded).precompressed_br().precompressed_gzip();
            (page.to_owned(), Router::new().fallback_service(files))
        }
        None => {
            let folder = PathBuf::from(env::var_os("RECESS_SITE").unwrap_or("dist".into()));
            let page = fs::read_to_string(folder.join("index.html")).with_context(|| {
                format!("a debug build needs the site in {}; run ./x dev", folder.display())
            })?;
            (page, Router::new().fallback_service(ServeDir::new(folder)))
        }
    };
    if let Some(url) = public_url {
        let head =
            format!(r#"<base href="{}"><meta name="public-url" content="{url}">"#, url.path());
        let page = Html(Bytes::from(page.replacen(bundle::BASE_TAG, &head, 1)));
        files = files.route("/index.html", get(page).layer(CompressionLayer::new()));
    }
    let hints = PreloadHints::for_page(&page, public_url.map_or("/", PublicUrl::path));
    let headers = Arc::new((Policy::for_page(&page, public_url), hints));
    Ok(Router::new().fallback_service(files).layer(middleware::from_fn_with_state(headers, serve)))
}

async fn serve(
    State(headers): State<Arc<(Policy, PreloadHints)>>,
    mut request: Request,
    next: Next,
) -> Response {
    let ((policy, hints), mut hint) = (&*headers, None);
    if is_page(request.uri().path()) {
        hint = hints.header(request.uri());
        *request.uri_mut() = Uri::from_static("/index.html");
    }
    let is_hashed = is_hashed(request.uri().path());
    let policy = can_run_script(request.uri().path()).then(|| policy.header(request.headers()));

    let mut response = next.run(request).await;
    let found = response.status().is_success() || response.status() == StatusCode::NOT_MODIFIED;
    let caching =
        if is_hashed && found { "public, max-age=31536000, immutable" } else { "no-cache" };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    response.headers_mut().extend(policy.map(|it| (header::CONTENT_SECURITY_POLICY, it)));
    response.headers_mut().extend(hint.map(|it| (header::LINK, it)));
    response
}

/// Whether the app's router should get this path. A missing file must stay a 404: a stale page
/// that asks for an old script would otherwise be handed HTML.
fn is_page(path: &str) -> bool {
    !path.contains('.') && !path.starts_with("/assets/")
}

/// Whether a browser could open this file as a page or a worker. The rest do without a policy,
/// which is longer than some of them.
fn can_run_script(path: &str) -> bool {
    ![".css", ".json", ".wasm"].iter().any(|ending| path.ends_with(ending))
}

/// Whether the name carries a content hash, as in `name-0123456789abcdef.js`.
fn is_hashed(path: &str) -> bool {
    let hash = path.rsplit_once('-').and_then(|(_, tail)| tail.split('.').next());
    hash.is_some_and(|hash| hash.len() >= 12 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
