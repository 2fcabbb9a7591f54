//! What a browser tab keeps over a reload, as JSON in `sessionStorage`. A browser that blocks that keeps nothing.

use gloo::utils::window;
use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

use crate::json;

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

pub fn read<T: DeserializeOwned>(name: &str) -> Option<T> {
    json::to_rust(JSON::parse(&storage()?.get_item(&format!("recess.{name}")).ok()??).ok()?)
}

pub fn write(name: &str, value: &impl Serialize) {
    let text = json::text(&json::from_rust(value));
    storage().map(|it| it.set_item(&format!("recess.{name}"), &text));
}

pub fn remove(name: &str) {
    storage().map(|it| it.remove_item(&format!("recess.{name}")));
}

pub fn clear() {
    storage().map(|it| it.clear());
}
