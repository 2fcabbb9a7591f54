//! Where other devices reach this server.

use gloo::utils::window;
use shared::api::Page;
use yew::prelude::*;

use super::remote::use_remote;
use super::{Outcome, session};
use crate::nav;

/// The likeliest first. None at all means that no other device is known to be able to connect.
#[hook]
pub fn use_addresses() -> Option<Outcome<Vec<String>>> {
    let should_ask = session::user().is_some() && nav::public_url().is_none();
    let known = use_remote(if should_ask { "addresses".into() } else { String::new() })
        .get::<Page<String>>();
    let known = if should_ask { known?.map(|page| page.items) } else { Ok(Vec::new()) };
    // The address in use is the best guess, unless it means nothing to any other device.
    let host = window().location().hostname().unwrap_or_default();
    let is_local =
        ["localhost", "[::1]", "0.0.0.0"].contains(&host.as_str()) || host.starts_with("127.");
    let here = nav::public_url().or((!is_local).then(nav::base));
    Some(known.map(|known| {
        let others = known.into_iter().filter(|it| Some(it) != here.as_ref());
        here.iter().cloned().chain(others).collect()
    }))
}
