//! The address that people type, where that is not the server's own.

use std::fmt;
use std::str::FromStr;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use shared::message::{Code, Message};
use url::Url;

const LONGEST: usize = 200;

/// The site's public address. It ends in a slash, and needs no escaping in a page or a header.
#[derive(Clone)]
pub struct PublicUrl(Url);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(&format!("{}/", text.trim().trim_end_matches('/'))).ok();
        let url = url.filter(|it| ["http", "https"].contains(&it.scheme()));
        let url = url.ok_or("expected a whole address, such as https://school.example/recess/")?;
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-._~/%:[]".contains(it);
        match url.as_str() {
            text if text.len() > LONGEST => {
                Err("it is too long for a QR code that phones can read")
            }
            text if text.chars().all(is_plain) && !url.path().contains("//") => Ok(Self(url)),
            _ => Err("it may have a host, a port and a plain path, and nothing else"),
        }
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl PublicUrl {
    /// A static site's address, as it is copied from a browser, which may hide its `https://`.
    pub fn of_static_site(typed: &str) -> Result<Self, Message> {
        let typed = typed.trim().trim_end_matches("index.html");
        let whole = if typed.contains("://") { typed.into() } else { format!("https://{typed}") };
        let is_whole_name = |it: &Self| {
            typed.contains("://") || it.0.host_str().is_some_and(|host| host.contains('.'))
        };
        whole.parse().ok().filter(is_whole_name).ok_or(Code::SiteInvalid.into())
    }

    pub fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    /// With a slash at each end.
    pub fn path(&self) -> &str {
        self.0.path()
    }

    pub fn is_https(&self) -> bool {
        self.0.scheme() == "https"
    }
}

/// Removes the base path from a request, unless a proxy already has, and adds it to a redirect.
pub async fn strip_base_path(
    State(url): State<PublicUrl>,
    mut request: Request,
    next: Next,
) -> Response {
    let prefix = url.path().trim_end_matches('/');
    let target = request.uri().path_and_query().map_or("", |it| it.as_str());
    match target.strip_prefix(prefix) {
        Some(rest) if rest.starts_with('/') => {
            *request.uri_mut() = rest.parse().unwrap_or_default()
        }
        Some(rest) if request.uri().path() == prefix => {
            return Redirect::temporary(&format!("{prefix}/{rest}")).into_response();
        }
        _ => {}
    }
    let mut response = next.run(request).await;
    if let Some(location) = response.headers_mut().get_mut(header::LOCATION) {
        let whole = [prefix.as_bytes(), location.as_bytes()].concat();
        *location = HeaderValue::from_bytes(&whole).expect("both parts are fit for a header");
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_tidied_or_refused() {
        for (typed, meant) in [
            (" HTTPS://School.Example:443/Play ", "https://school.example/Play/"),
            ("http://[::1]:81//", "http://[::1]:81/"),
            ("http://a.example/课", "http://a.example/%E8%AF%BE/"),
        ] {
            assert_eq!(typed.parse::<PublicUrl>().unwrap().to_string(), meant);
        }
        for typed in
            ["a.example", "a.example:80", "ftp://a", "http://a/?b", "http://u@a", "http://a/b;c"]
        {
            assert!(typed.parse::<PublicUrl>().is_err(), "{typed}");
        }
    }
}
