//! The files of `static/assets`, under the hashed names that the server's build gives them.

use gloo::utils::{document_element, window};
use js_sys::{JSON, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlImageElement, Response};

use crate::{dom, json};

/// Where a file is, relative to the base. A development build has only the plain names.
pub fn url(name: &str) -> String {
    let plain = format!("assets/{name}");
    let table = dom::find(&document_element(), "#assets").text_content().unwrap_or_default();
    json::get(&JSON::parse(&table).unwrap_or_default(), &plain).as_string().unwrap_or(plain)
}

/// Fetches and parses a JSON file.
pub async fn json(name: &str) -> Result<JsValue, JsValue> {
    JsFuture::from(fetch(&url(name)).await?.json()?).await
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
    let image = HtmlImageElement::new()?;
    // Safari's `decode` refuses an SVG.
    let loaded = Promise::new(&mut |resolve, reject| {
        image.set_onload(Some(&resolve));
        image.set_onerror(Some(&reject));
    });
    image.set_src(&url(name));
    JsFuture::from(loaded).await?;
    Ok(image)
}
