//! Where other devices reach this server.

use gloo::utils::window;
use platform::nav;
use shared::api::Addresses;
use yew::prelude::*;

use crate::ApiResult;
use crate::remote::use_remote;

/// The likeliest one, once it is known.
#[hook]
pub fn use_address() -> Option<String> {
    use_addresses()?.ok()?.into_iter().next()
}

/// The likeliest first. None at all means that no other device is known to be able to connect.
#[hook]
pub fn use_addresses() -> Option<ApiResult<Vec<String>>> {
    let should_ask = nav::public_url().is_none();
    let known =
        use_remote(if should_ask { "addresses".into() } else { String::new() }).get::<Addresses>();
    let known =
        if should_ask { known?.map(|it| (it.items, it.chosen)) } else { Ok((Vec::new(), false)) };
    // Unless the admin has chosen one, the address in use is the best guess. A local one is no use to others.
    let host = window().location().hostname().unwrap_or_default();
    let is_local =
        ["localhost", "[::1]", "0.0.0.0"].contains(&host.as_str()) || host.starts_with("127.");
    let here = nav::public_url().or((!is_local).then(nav::base));
    Some(known.map(|(mut all, is_chosen)| {
        if let Some(here) = here.filter(|it| !is_chosen || all.first() != Some(it)) {
            all.retain(|it| *it != here);
            all.insert(usize::from(is_chosen).min(all.len()), here);
        }
        all
    }))
}
