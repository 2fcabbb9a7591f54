//! The Content-Security-Policy: this host only, and no inline script but the page's own.

use axum::http::{HeaderMap, HeaderValue, header};

use super::sockets;
use crate::bundle::{self, POLICY};
use crate::http::PublicUrl;

/// Supported browsers that predate `'wasm-unsafe-eval'`, and so need `'unsafe-eval'` to run wasm.
const OLD_AGENTS: [&str; 3] = ["Chrome/96.", " OS 15_", "Version/15."];

/// The policy for one build of the page.
pub struct Policy {
    script_hashes: String,
    public_url: Option<PublicUrl>,
}

impl Policy {
    /// Allows exactly the inline scripts that `html` has.
    pub fn for_page(html: &str, public_url: Option<&PublicUrl>) -> Self {
        let script_hashes = bundle::script_hashes(html);
        Self { script_hashes, public_url: public_url.cloned() }
    }

    /// The header for the browser that sent a request.
    pub fn header(&self, request: &HeaderMap) -> HeaderValue {
        let agent = request.get(header::USER_AGENT).and_then(|agent| agent.to_str().ok());
        let is_old = agent.is_some_and(|agent| OLD_AGENTS.iter().any(|old| agent.contains(old)));
        let eval = if is_old { "unsafe-eval" } else { "wasm-unsafe-eval" };
        let sockets = match sockets::origins(self.public_url.as_ref(), request) {
            Some(origins) => format!(" {}", origins.join(" ")),
            // The only way left to let Safari 15 connect. Newer browsers need just 'self'.
            None if is_old => " ws: wss:".into(),
            None => String::new(),
        };
        let hashes = &self.script_hashes;
        let policy = format!(
            "{POLICY}; frame-ancestors 'self'; connect-src 'self'{sockets}; script-src 'self' '{eval}'{hashes}"
        );
        HeaderValue::try_from(policy).expect("the policy is ASCII")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_that_cannot_be_named_opens_sockets_up_only_for_old_browsers() {
        for (agent, sources) in [("Version/15.1", "'self' ws: wss:"), ("Version/17.0", "'self'")] {
            let request = [(header::HOST, "[fd00::7]:8080"), (header::USER_AGENT, agent)];
            let request = request.map(|(name, value)| (name, HeaderValue::from_static(value)));
            let policy = Policy::for_page("", None).header(&HeaderMap::from_iter(request));
            assert!(policy.to_str().unwrap().contains(&format!("; connect-src {sources};")));
        }
    }
}
