//! The characters are cut-out puppets: `parts.svg` has their parts, and `puppets.json` says how
//! those join and move. Each frame of an animation is rendered when it is first needed.

mod files;
mod look;
mod picture;
mod rig;
mod sheet;
mod sprites;

use std::cell::Cell;

use wasm_bindgen::JsValue;

pub use files::Puppets;
pub use look::{Extra, Figure, Look, Move};
pub use sprites::Sprites;

/// What Garden's page loads, and keeps from one game to the next.
pub struct Art {
    pub puppets: Puppets,
    /// The frames rendered so far, which the next game need not render again.
    pub sprites: Cell<Option<Sprites>>,
}

impl Art {
    pub async fn load() -> Result<Self, JsValue> {
        Ok(Self { puppets: Puppets::load().await?, sprites: Cell::new(None) })
    }
}
