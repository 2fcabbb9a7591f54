//! Addresses within the app. They are all relative to `<base href>`.

use std::str::FromStr;

use gloo::utils::{document, history, window};
use wasm_bindgen::prelude::*;
use web_sys::UrlSearchParams;

use crate::dom;
use crate::refresh::refresh;
use crate::route::Route;
use crate::url::encode;

/// Shows the right page after Back and Forward.
pub fn listen() {
    dom::on(&window(), "popstate", |_| refresh()).forget();
}

/// The current page's path below the base, with no slash at either end.
pub fn path() -> String {
    below_base().split(['?', '#']).next().unwrap_or_default().trim_matches('/').into()
}

/// The current page, if it is one of `R`.
pub fn route<R: FromStr>() -> Option<R> {
    path().parse().ok()
}

/// The home page's absolute address.
pub fn base() -> String {
    document().base_uri().ok().flatten().unwrap_or_default()
}

/// The home page's address for other people, if the server was given one.
pub fn public_url() -> Option<String> {
    document().query_selector("meta[name=public-url]").ok()??.get_attribute("content")
}

/// The current page's absolute address, for sharing.
pub fn link() -> String {
    public_url().unwrap_or_else(base) + &below_base()
}

/// The current page's address below the base, with its query.
pub fn below_base() -> String {
    window().location().href().unwrap_or_default().strip_prefix(&base()).unwrap_or_default().into()
}

/// The address of `page`, with a `then` parameter that leads back here. If the current address
/// already has that parameter, it is passed on instead.
pub fn with_return(page: Route) -> String {
    format!("{}?then={}", page.as_ref(), encode(&query("then").unwrap_or_else(below_base)))
}

/// Where [`with_return`] said to go. The `./` keeps it on this site, whatever the address says.
pub fn return_address() -> String {
    format!("./{}", query("then").unwrap_or_default())
}

/// A parameter of the current address.
pub fn query(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// Changes one parameter of the current address, in place.
pub fn set_query(name: &str, value: &str) {
    if let Ok(query) =
        window().location().search().and_then(|it| UrlSearchParams::new_with_str(&it))
    {
        query.set(name, value);
        replace(&format!("{}?{}", path(), String::from(query.to_string())));
    }
}

#[wasm_bindgen]
extern "C" {
    /// The wasm file that has a page, as `static/boot.js` chooses it.
    #[wasm_bindgen(js_namespace = recessBoot, js_name = entryPoint)]
    fn entry_point(href: &str) -> JsValue;
}

fn needs_other_entry_point(href: &str) -> bool {
    entry_point(href) != entry_point(&below_base())
}

/// Goes to another page. The browser loads it only if it belongs to another entry point.
pub fn go(href: &str) {
    if needs_other_entry_point(href) {
        load(href)
    } else {
        show(history().push_state_with_url(&JsValue::NULL, "", Some(href)))
    }
}

/// Like [`go`], but Back will not return here.
pub fn replace(href: &str) {
    if needs_other_entry_point(href) {
        let _ = window().location().replace(href);
    } else {
        show(history().replace_state_with_url(&JsValue::NULL, "", Some(href)));
    }
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

fn show(history_change: Result<(), JsValue>) {
    if history_change.is_ok() {
        scroll_to_top();
        refresh();
    }
}

/// Whether the history's current entry is one that [`add_entry`] made.
pub fn is_on_entry(name: &str) -> bool {
    history().state().is_ok_and(|state| state == name)
}

/// Adds a history entry, so that Back stays on this page. Does nothing if already on that entry.
pub fn add_entry(name: &str) {
    if !is_on_entry(name) {
        let _ = history().push_state(&name.into(), "");
    }
}

/// Goes back from an entry that [`add_entry`] made. Does nothing if not on that entry.
pub fn leave_entry(name: &str) {
    if is_on_entry(name) {
        let _ = history().back();
    }
}

/// Makes an entry that [`add_entry`] made an ordinary one. Does nothing if not on that entry.
pub fn forget_entry(name: &str) {
    if is_on_entry(name) {
        let _ = history().replace_state(&JsValue::NULL, "");
        refresh();
    }
}

/// Loads a page afresh.
pub fn load(href: &str) {
    let _ = window().location().assign(href);
}

/// What follows `#` in the current address.
pub fn fragment() -> Option<String> {
    Some(window().location().href().ok()?.split_once('#')?.1.into())
}

/// Takes the `#fragment` off the address, so that a reload does not act on it again.
pub fn take_fragment() -> Option<String> {
    let address = window().location().href().ok()?;
    let (page, fragment) = address.split_once('#')?;
    history().replace_state_with_url(&JsValue::NULL, "", Some(page)).ok()?;
    Some(fragment.into())
}
