//! Whether this site has a server. A static one has the object that `static/standalone.js` makes in its place.

use gloo::utils::window;
use wasm_bindgen::JsValue;

use crate::json;

/// What answers the API on a static site. It is `undefined` on a server's.
pub fn device() -> JsValue {
    json::get(&window(), "recessDevice")
}

pub fn has_server() -> bool {
    device().is_undefined()
}
