//! Where a page may open a WebSocket. In Safari 15 a policy's `'self'` does not cover `ws:`.

use axum::http::{HeaderMap, header};

use crate::http::PublicUrl;

/// The longest name that DNS allows, and a port.
const LONGEST_HOST: usize = 253 + 6;

/// The origins of this server's socket, as a policy names them.
///
/// `None` if a policy has no way to write one of them, as with an IPv6 address.
pub fn origins(public_url: Option<&PublicUrl>, request: &HeaderMap) -> Option<Vec<String>> {
    let mut origins = Vec::new();
    if let Some(url) = public_url {
        let origin = url.origin();
        let scheme = if url.is_https() { "wss" } else { "ws" };
        origins.push(format!("{scheme}://{}", plain_host(origin.split_once("://")?.1)?));
        // A proxy's `Host` may be this server's private address, which is no use to the browser.
        if ["x-forwarded-for", "forwarded"].iter().any(|&name| request.contains_key(name)) {
            return Some(origins);
        }
    }
    let host = plain_host(request.get(header::HOST)?.to_str().ok()?)?;
    // Both, since a proxy may have added TLS without saying so.
    origins.extend(["ws", "wss"].map(|scheme| format!("{scheme}://{host}")));
    Some(origins)
}

/// Passes only a name with an optional port, so that no request can add to the policy.
fn plain_host(host: &str) -> Option<&str> {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-')
    };
    let is_port = port.bytes().all(|it| it.is_ascii_digit()) && port.parse::<u16>().is_ok();
    (host.len() <= LONGEST_HOST && name.split('.').all(is_label) && is_port).then_some(host)
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    fn named(public_url: Option<&str>, headers: &[(&str, &str)]) -> Option<String> {
        let value = |text: &str| HeaderValue::from_bytes(text.as_bytes()).unwrap();
        let headers = headers.iter().map(|it| (it.0.parse().unwrap(), value(it.1)));
        let public_url = public_url.map(|url| url.parse().unwrap());
        origins(public_url.as_ref(), &headers.collect()).map(|all| all.join(" "))
    }

    #[test]
    fn the_host_that_was_asked_for_is_named_with_and_without_tls() {
        for host in ["192.168.1.7:8080", "Room-12.local"] {
            assert_eq!(named(None, &[("host", host)]), Some(format!("ws://{host} wss://{host}")));
        }
    }

    #[test]
    fn behind_a_proxy_only_the_public_url_is_named() {
        let proxied = [("host", "127.0.0.1:8080"), ("x-forwarded-for", "192.0.2.1")];
        for (url, origin) in [
            ("https://school.example/play", "wss://school.example"),
            ("http://school.example:81", "ws://school.example:81"),
        ] {
            assert_eq!(named(Some(url), &proxied).unwrap(), origin);
            let direct = format!("{origin} ws://127.0.0.1:8080 wss://127.0.0.1:8080");
            assert_eq!(named(Some(url), &proxied[..1]).unwrap(), direct);
        }
    }

    #[test]
    fn a_host_that_is_not_a_plain_name_is_never_named() {
        let long = "a".repeat(300);
        let lists = ["a; script-src *", "a b", "a,b", "*", "*.a", "a:*", "a/b", "u@a", "'self'"];
        let others = ["", "a..b", "a:", "a:+1", "a:70000", "a:1:2", "[::1]:80", "课", &long];
        for host in lists.into_iter().chain(others) {
            assert_eq!(named(None, &[("host", host)]), None, "{host}");
        }
        assert_eq!(named(None, &[]), None);
    }
}
