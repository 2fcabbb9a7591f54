//! Each game's style sheets. Their rules clash, so only one game's are on at a time.

use gloo::utils::document;
use js_sys::Promise;
use platform::dom;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = recessBoot, js_name = addStyles)]
    fn add_styles(game: &str) -> Promise;
}

/// Fetches a game's style sheets, switched off.
pub async fn fetch(game: &str) -> Result<(), JsValue> {
    JsFuture::from(add_styles(game)).await.map(drop)
}

/// Switches on this game's, and off any other's.
pub fn show(game: &str) {
    let links = document().query_selector_all("link[media]").unwrap_throw();
    for link in (0..links.length()).filter_map(|index| links.get(index)) {
        let link: web_sys::Element = link.unchecked_into();
        let media = if link.class_name() == game { "all" } else { "not all" };
        if link.get_attribute("media").as_deref() != Some(media) {
            dom::set_attribute(&link, "media", media);
        }
    }
}
