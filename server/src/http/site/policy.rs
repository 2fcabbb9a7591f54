//! The Content-Security-Policy: this host only, and no inline script but the page's own.

use axum::http::HeaderValue;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

/// Yew sets `style` attributes, and the icons are `data:` images in the style sheet.
const RULES: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
    base-uri 'self'; form-action 'self'; object-src 'none'; frame-ancestors 'self'";

/// Supported browsers that predate `'wasm-unsafe-eval'`, and so need `'unsafe-eval'` to run wasm.
const OLD_AGENTS: [&str; 3] = ["Chrome/96.", " OS 15_", "Version/15."];

/// The policy for one build of the page.
pub struct Policy {
    strict: HeaderValue,
    for_old_agents: HeaderValue,
}

impl Policy {
    /// Allows exactly the inline scripts that `html` has.
    pub fn for_page(html: &str) -> Self {
        let hashes: String = html
            .split("<script")
            .skip(1)
            .filter_map(|rest| rest.split_once('>')?.1.split_once("</script>"))
            .map(|(script, _)| format!(" 'sha256-{}'", STANDARD.encode(Sha256::digest(script))))
            .collect();
        let allowing = |eval| {
            let policy = format!("{RULES}; script-src 'self' '{eval}'{hashes}");
            HeaderValue::try_from(policy).expect("the policy is ASCII")
        };
        Self { strict: allowing("wasm-unsafe-eval"), for_old_agents: allowing("unsafe-eval") }
    }

    /// The header for a browser with this `User-Agent`.
    pub fn header(&self, agent: &str) -> HeaderValue {
        let is_old = OLD_AGENTS.iter().any(|old| agent.contains(old));
        if is_old { self.for_old_agents.clone() } else { self.strict.clone() }
    }
}
