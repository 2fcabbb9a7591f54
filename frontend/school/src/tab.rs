//! What a browser tab keeps over a reload. Signing out clears it.

use gloo::utils::window;
use js_sys::JSON;
use platform::json;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn read<T: DeserializeOwned>(name: &str) -> Option<T> {
    json::to_rust(JSON::parse(&storage()?.get_item(&format!("recess.{name}")).ok()??).ok()?)
}

pub fn write(name: &str, value: &impl Serialize) {
    let text = api::body(value).as_string().unwrap_or_default();
    storage().map(|it| it.set_item(&format!("recess.{name}"), &text));
}

pub fn remove(name: &str) {
    storage().map(|it| it.remove_item(&format!("recess.{name}")));
}
