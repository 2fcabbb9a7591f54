//! What Link's page loads, and keeps from one game to the next.

use std::cell::Cell;

use platform::{assets, json};
use shared::games::link::{Level, Mode};
use wasm_bindgen::JsValue;
use web_sys::HtmlImageElement;

use super::painter::Painter;

pub struct Assets {
    /// The tiles' pictures: squares in a row.
    pub faces: HtmlImageElement,
    pub painter: Painter,
    pub built_in_levels: Vec<Level>,
    /// The menu's open tab, once the player has chosen one or played its mode.
    pub open_tab: Cell<Option<Mode>>,
}

impl Assets {
    pub async fn load() -> Result<Self, JsValue> {
        let faces = assets::image("link/faces.svg").await?;
        let levels = json::to_rust(assets::json("link/levels.json").await?);
        Ok(Self {
            faces,
            painter: Painter::load().await?,
            built_in_levels: levels.ok_or("the levels are damaged")?,
            open_tab: Cell::new(None),
        })
    }
}
