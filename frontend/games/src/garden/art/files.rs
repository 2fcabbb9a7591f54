//! The two files that describe the puppets.

use platform::{assets, json};
use wasm_bindgen::JsValue;
use web_sys::HtmlImageElement;

use super::rig::Rig;

pub struct Puppets {
    pub(super) parts: HtmlImageElement,
    pub(super) parts_url: String,
    pub(super) rig: Rig,
}

impl Puppets {
    pub async fn load() -> Result<Self, JsValue> {
        let parts = assets::image("garden/parts.svg").await?;
        let rig = json::to_rust(assets::json("garden/puppets.json").await?);
        Ok(Self { parts_url: parts.src(), parts, rig: rig.ok_or("the puppets are damaged")? })
    }

    /// The address of one drawing in `parts.svg`.
    pub fn address(&self, part: &str) -> String {
        format!("{}#{part}", self.parts_url)
    }
}
