//! Where other devices reach this server.

use gloo::utils::{document, window};
use shared::api::Page;
use yew::prelude::*;

use super::remote::use_remote;
use super::{Outcome, session};

/// The likeliest first. None at all means that no other device is known to be able to connect.
#[hook]
pub fn use_addresses() -> Option<Outcome<Vec<String>>> {
    let is_signed_in = session::user().is_some();
    let known = use_remote(if is_signed_in { "addresses".into() } else { String::new() })
        .get::<Page<String>>();
    let known = if is_signed_in { known?.map(|page| page.items) } else { Ok(Vec::new()) };
    // The address in use is the best guess, unless it means nothing to any other device.
    let host = window().location().hostname().unwrap_or_default();
    let is_local =
        ["localhost", "[::1]", "0.0.0.0"].contains(&host.as_str()) || host.starts_with("127.");
    let here = document().base_uri().ok().flatten().filter(|_| !is_local);
    Some(known.map(|known| {
        let others = known.into_iter().filter(|it| Some(it) != here.as_ref());
        here.iter().cloned().chain(others).collect()
    }))
}
