//! The files of `static/assets`, under the hashed names that the server's build gives them.

use gloo::utils::window;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlImageElement, Response};

use crate::json;

#[wasm_bindgen]
extern "C" {
    /// In `static/boot.js`, which may have the file already.
    #[wasm_bindgen(js_namespace = recessBoot)]
    fn load(file: &str) -> Promise;
}

/// What `static/boot.js` makes of a file, which depends on its ending.
async fn loaded(name: &str) -> Result<JsValue, JsValue> {
    JsFuture::from(load(&format!("assets/{name}"))).await
}

/// Where a file is, relative to the base. A development build has only the plain names.
pub fn url(name: &str) -> String {
    let plain = format!("assets/{name}");
    let table = json::get(&json::get(&window(), "recessBoot"), "hashedNames");
    json::get(&table, &plain).as_string().unwrap_or(plain)
}

/// Fetches and parses a JSON file.
pub async fn json(name: &str) -> Result<JsValue, JsValue> {
    loaded(name).await
}

/// Fetches a text file.
pub async fn text(name: &str) -> Result<String, JsValue> {
    JsFuture::from(fetch(&url(name)).await?.text()?).await?.try_into()
}

/// Fetches whatever is at an address relative to the base.
pub async fn bytes(address: &str) -> Result<Vec<u8>, JsValue> {
    Ok(Uint8Array::new(&JsFuture::from(fetch(address).await?.array_buffer()?).await?).to_vec())
}

async fn fetch(address: &str) -> Result<Response, JsValue> {
    let response: Response = JsFuture::from(window().fetch_with_str(address)).await?.into();
    if response.ok() { Ok(response) } else { Err(response.into()) }
}

/// Fetches a picture.
pub async fn image(name: &str) -> Result<HtmlImageElement, JsValue> {
    loaded(name).await.map(JsCast::unchecked_into)
}

/// Starts a script that draws, and gives whatever takes its `postMessage`: a worker, or else the script's element.
pub async fn worker(name: &str) -> Result<JsValue, JsValue> {
    loaded(name).await
}
